from campaigns.changes import models
from campaigns.declarations.archive import LeftOut

ARCHIVED = [
    LeftOut(model, "An imported campaign has new ids, so its mirrors start afresh.")
    for model in (models.WriteMark, models.Follower, models.Reading, models.Batch)
]
