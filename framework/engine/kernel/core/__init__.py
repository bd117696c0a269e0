"""Domains, the trail, the log of events, clauses, and the loop that propagates."""
