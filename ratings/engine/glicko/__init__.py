"""The rule sets `glicko2` and `glicko2-age`. All their arithmetic is `portable`."""
