"""What a single club does: enter an evening's results, or drop in its spreadsheet."""
