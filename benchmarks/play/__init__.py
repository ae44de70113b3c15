"""Whether thinking pays: the autopilot against lazy play, fixed tricks and weaker selves."""
