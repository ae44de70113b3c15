"""A bounded search for each game's strongest legal builds."""
