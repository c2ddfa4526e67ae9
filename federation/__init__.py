"""The site: settings, URLs, the Celery app, the command entry, backup and health."""
