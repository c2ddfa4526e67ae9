"""Base classes and helpers for the desk's pages."""

from ratings.desk.kit.desk_admin import DeskAdmin, ReadOnlyAdmin
from ratings.desk.kit.forms import ReasonForm, autocomplete
from ratings.desk.kit.pages import page, result_of, run_as_job, tell, url_of, user_of

__all__ = [
    "DeskAdmin",
    "ReadOnlyAdmin",
    "ReasonForm",
    "autocomplete",
    "page",
    "result_of",
    "run_as_job",
    "tell",
    "url_of",
    "user_of",
]
