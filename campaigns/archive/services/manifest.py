"""The file that says what an archive is."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from campaigns.declarations.archive import BadArchive

FORMAT = 2
MANIFEST = "wicked-table.json"


class Manifest(Struct):
    format: int
    holds: Literal["public", "everything"]
    campaign: str
    rows: dict[str, Annotated[int, Meta(ge=0)]]
    """How many lines each model's file has. A model with no rows has no file."""

    @property
    def whole(self) -> bool:
        return self.holds == "everything"


def file_of(label: str) -> str:
    return f"rows/{label}.jsonl"


def attached_to(label: str, number: int) -> str:
    return f"files/{label}/{number}"


class NewerArchive(BadArchive):
    def __init__(self, sign: str) -> None:
        reason = (
            f"This archive comes from a newer release of Wicked Table: {sign}. Upgrade this server first."
        )
        super().__init__(reason, "newer_archive")
