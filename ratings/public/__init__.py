"""For players: pages, charts and downloads."""
