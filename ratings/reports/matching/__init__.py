"""Who each entrant of a report is."""
