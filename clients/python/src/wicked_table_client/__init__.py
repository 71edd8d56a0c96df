"""A client for the API of Wicked Table. Start with `Client`."""

from wicked_table_client.choosing import at_random, awaited, fill, practice
from wicked_table_client.client import Client
from wicked_table_client.errors import ClientError, Refused, Unreachable
from wicked_table_client.mirror import Change, Mirror
from wicked_table_client.shapes import Event, Move, Offer, Row, Snapshot, Turn, Update

__all__ = [
    "Change",
    "Client",
    "ClientError",
    "Event",
    "Mirror",
    "Move",
    "Offer",
    "Refused",
    "Row",
    "Snapshot",
    "Turn",
    "Unreachable",
    "Update",
    "at_random",
    "awaited",
    "fill",
    "practice",
]
