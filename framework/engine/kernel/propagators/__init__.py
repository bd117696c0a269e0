"""One file for each family of constraints."""
