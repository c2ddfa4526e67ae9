"""Readers and writers of files. No Django."""
