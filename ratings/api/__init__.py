"""The JSON API: reading what is published, and sending reports with a token."""
