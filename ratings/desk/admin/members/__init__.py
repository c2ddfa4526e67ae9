"""Players, clubs and memberships. The pages of PlayerAdmin have a file for each subject."""

from ratings.desk.admin.members import clubs, memberships, players  # noqa: F401
