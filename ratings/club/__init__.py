"""The pages of a single club: its start, its spreadsheet and its evenings."""
