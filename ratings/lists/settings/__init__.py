"""A list's rules, calendar, conversions and adjustments."""
