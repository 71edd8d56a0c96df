from campaigns.declarations.archive import Kept, LeftOut
from campaigns.post import models
from campaigns.post.services import repeating

PLAN = "campaign planner title minutes place note revision created_at updated_at"

ARCHIVED = [
    Kept(
        models.Series,
        f"{PLAN} first_day time time_zone weeks",
        order=("created_at",),
        vet=repeating.vet_series,
    ),
    Kept(models.Evening, f"{PLAN} starts_at called_off series week", order=("created_at", "week")),
    Kept(models.Attendance, "evening member coming"),
    LeftOut(models.Preferences, "They are an account's."),
    LeftOut(models.Absence, "It is an account's."),
    LeftOut(models.Device, "It is an account's, and a credential."),
    LeftOut(models.PushKey, "It is the server's secret."),
    LeftOut(models.Notice, "It is on its way from this server."),
    LeftOut(models.Nudge, "It only spaces out the next nudge."),
]
AFTER_IMPORT = [repeating.plan_after_import]
