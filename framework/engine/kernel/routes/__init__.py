"""Paths that grow from their heads, for depth-first search."""
