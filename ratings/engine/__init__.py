"""Computes ratings on NumPy columns, with no Django and no I/O.

Start at `period.rate_period`. It takes the tables of `columns`, calls a `RuleSet` from `registry`,
and returns the new standings with their working: how each figure came about. `packing` turns the
working into one stored sheet for each player, and `sheets` reads it back.
"""
