"""Rating lists, their rules, dates, editions and adjustments."""

from ratings.desk.admin.lists import adjustments, editions, past_lists, rating_lists, records  # noqa: F401
