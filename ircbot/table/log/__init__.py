"""What is said, as entries: writing them, and reading them back."""
