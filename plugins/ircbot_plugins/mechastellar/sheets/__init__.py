"""What is stored between fights, and how it is built."""
