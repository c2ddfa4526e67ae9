"""The lab: starting a study, and reading it."""

from ratings.desk.admin.lab import studies  # noqa: F401
