"""What a channel keeps, and the transaction that changes it."""
