"""Mail to organisers. It names no player."""
