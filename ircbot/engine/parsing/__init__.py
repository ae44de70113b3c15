"""From what people type to numbers and names."""
