"""Comparing a report with its own tournament (`versions`) and with others (`copies`)."""
