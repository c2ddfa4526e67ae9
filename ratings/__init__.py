"""Rating lists for chess, draughts and board-game federations."""
