"""Importing members: `plan_import` says what a file would change, and `apply_plan` stores it."""
