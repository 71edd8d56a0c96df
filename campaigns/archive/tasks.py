from campaigns.archive.arrival import resume_if_claimed
from campaigns.archive.importing import discard_abandoned

__all__ = ["discard_abandoned", "resume_if_claimed"]
