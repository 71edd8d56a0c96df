from campaigns.archive.services.imported_sessions import resume_if_claimed
from campaigns.archive.services.importing import discard_abandoned
from campaigns.archive.services.stuck_imports import check_imported_game

__all__ = ["check_imported_game", "discard_abandoned", "resume_if_claimed"]
