"""Base classes and helpers for the desk's pages."""
