"""Crosstables, as text or in a spreadsheet."""
