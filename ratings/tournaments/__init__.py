"""Tournaments, reports, games, matching and review."""
