"""The rule sets, on NumPy columns. No Django and no I/O."""
