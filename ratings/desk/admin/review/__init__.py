"""Reports, tournaments, games and disputes."""

from ratings.desk.admin.review import disputes, games, records, reports, tournaments  # noqa: F401
