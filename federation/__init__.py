"""The site: settings, URLs, the Celery app, the command entry, backup and health."""

VERSION = "1.1.0"
