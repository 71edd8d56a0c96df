from campaigns.declarations.archive import PLAY_RECORD, Kept
from decks.expedition.models import Homecoming, Reward, Stop

ARCHIVED = [
    Kept(Stop, f"{PLAY_RECORD} number kind name outcome child_number"),
    Kept(Reward, f"{PLAY_RECORD} seat member kind gained given_up"),
    Kept(Homecoming, f"{PLAY_RECORD} seat member character name outcome stops place wounds scar deck"),
]
