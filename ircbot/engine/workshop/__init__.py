"""Building a fighter in any game: changes, the ledger, prices and advice."""
