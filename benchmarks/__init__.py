"""Our bot beside Sopel, Limnoria and an echo bot, on ngircd. Run `python -m benchmarks`."""
