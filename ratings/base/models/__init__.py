from ratings.base.models.change import Change
from ratings.base.models.federation import Federation
from ratings.base.models.job import Job, LastRun
from ratings.base.models.upload import Upload

__all__ = ["Change", "Federation", "Job", "LastRun", "Upload"]
