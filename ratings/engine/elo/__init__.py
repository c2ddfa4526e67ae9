"""The rule set `elo`: plain Elo, rated day by day."""
