"""What the desk's pages are built from."""

from ratings.desk.kit.desk_admin import DeskAdmin, ReadOnlyAdmin
from ratings.desk.kit.forms import DayField, ReasonForm
from ratings.desk.kit.pages import page, run_as_job, tell, url_of, user_of

__all__ = [
    "DayField",
    "DeskAdmin",
    "ReadOnlyAdmin",
    "ReasonForm",
    "page",
    "run_as_job",
    "tell",
    "url_of",
    "user_of",
]
