"""Replaying history under other rules, and the health of a list."""
