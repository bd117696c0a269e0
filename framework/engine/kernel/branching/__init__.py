"""Which variable and which value to try next."""
