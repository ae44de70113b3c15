"""Ann's Blue is a stock Real Robot with a cannon; Bo's Red is one too, and defends at 12."""

CANNON = {
    "name": "gun",
    "kind": "cannon",
    "property": "conventional",
    "buy": {"damage": 5, "range": 1, "accuracy": 5, "ammo": 3},
}
