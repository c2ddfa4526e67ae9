"""Results as people type them in a mail: a line for each game."""
