"""Long work, with progress and Stop. A job's function takes a `Job` first and gives it the heavy parts."""

from engine.jobs.job import Job, Shared, Stopped

__all__ = ["Job", "Shared", "Stopped"]
