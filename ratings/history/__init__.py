"""Store and remove a list's history: the lists and games of an earlier system."""
