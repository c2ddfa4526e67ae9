"""Drafts, publications and corrections."""
