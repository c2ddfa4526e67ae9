"""Naming the columns of a table: what can be named, what to ask, and what to remember."""
