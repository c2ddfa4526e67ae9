"""Readers and writers, one file each. No Django."""
