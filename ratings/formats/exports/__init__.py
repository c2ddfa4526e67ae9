"""Writing lists, tournaments and blank tables."""
