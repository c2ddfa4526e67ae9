"""Editions and tournaments as files."""
