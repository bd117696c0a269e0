"""Rewrites of a model that keep its solutions, one for one. Any solver may use them."""
