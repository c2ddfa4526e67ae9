"""Lists that are late: what holds them, for how long, and who is told."""
