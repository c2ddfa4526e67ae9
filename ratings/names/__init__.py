"""Comparing people's names."""
