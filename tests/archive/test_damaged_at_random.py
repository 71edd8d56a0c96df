"""Whatever is done to a zip's bytes, it is refused in a few words, or its rows are unchanged."""

import os
import random
import tracemalloc
from io import BytesIO

import pytest

from campaigns.archive.services.importing import import_campaign
from campaigns.archive.services.manifest import MANIFEST, file_of
from campaigns.archive.services.time_limit import UploadTimeLimit
from campaigns.archive.services.zip_reader import MB, UNPACKED_BYTES, ArchiveZip
from campaigns.kernel import Refusal
from tests.support.archives import archive_of, frozen, rows_in, unzipped, zipped
from tests.support.work import calls_made

ROUNDS = int(os.environ.get("WICKED_TEST_FUZZ_EXAMPLES", 8)) * 100
SEED = int(os.environ.get("WICKED_TEST_FUZZ_SEED", 0))
MEMBERS = "campaigns.member"


@pytest.fixture(scope="module")
def rows():
    return {
        label: each for label, each in rows_in(frozen()).items() if label in ("campaigns.campaign", MEMBERS)
    }


def members_in(data):
    return list(ArchiveZip(BytesIO(data), UNPACKED_BYTES, UploadTimeLimit()).lines(MEMBERS))


def test_a_zip_with_bytes_changed_is_refused_or_reads_the_same(rows):
    rng, sound, refusals = random.Random(SEED), archive_of(rows), set()
    members = members_in(sound)
    for _ in range(ROUNDS):
        data = bytearray(sound)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 1, 2, 4])] = rng.choice(
                [b"", b"\0", b"\xff" * 4, rng.randbytes(1)]
            )
        try:
            assert members_in(data) == members
        except Refusal as refusal:
            refusals.add(refusal.message)
    assert len(refusals) > 5
    assert max(map(len, refusals)) < 300


@pytest.mark.parametrize("name", [MANIFEST, file_of(MEMBERS)])
@pytest.mark.parametrize("filler", [b"\r", b"\n", b"[", b"{}\n"])
def test_a_file_that_unpacks_to_30_mb_is_refused_without_being_read_to_its_end(rows, name, filler):
    data = zipped(unzipped(archive_of(rows)) | {name: filler * (30 * MB // len(filler))})
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            members_in(data)
        assert tracemalloc.get_traced_memory()[1] < 20 * MB
    finally:
        tracemalloc.stop()


def test_ten_times_the_rows_cost_about_ten_times_the_work(rows, olga):
    def work(many):
        members = [rows[MEMBERS][0] | {"id": n, "number": n, "name": f"M{n}"} for n in range(1, many + 1)]
        data = BytesIO(archive_of(rows | {MEMBERS: members}))
        return calls_made(lambda: import_campaign(data, olga.user, upload=True))

    work(1)
    least = work(1)
    assert 5 < (work(501) - least) / (work(51) - least) < 12
