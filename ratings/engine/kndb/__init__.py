"""Dutch draughts: a win is 2 points and a draw 1."""
