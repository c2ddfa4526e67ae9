"""The desk's pages, one file for each subject. Importing a file registers its pages."""

from ratings.desk.admin import (  # noqa: F401
    accounts,
    changes,
    federation,
    jobs,
    lab,
    lists,
    members,
    organisers,
    outbox,
    review,
    uploads,
)
