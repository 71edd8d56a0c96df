import msgspec
import pytest

from campaigns.models import GameSession, Step, Text
from campaigns.people.services import invitations
from campaigns.play import log, store
from campaigns.play.compression import Run, compress
from tests.support import sample
from tests.support.archives import bring_in, download, frozen, operators, rows_in, unzipped
from tests.support.tables import Table, run_due


@pytest.mark.parametrize("finished", [False, True])
def test_two_fights_that_differ_only_in_one_hand_give_the_same_export(campaign, ann, bo, sam, finished):
    table = Table.start("combat", ann, bo, ambush="A")
    table.do(ann, "prepare", card="Clobber")
    if finished:
        table.do(ann, "concede")
        run_due()
    first, whole = download(ann), operators(campaign)
    session = GameSession.objects.get()
    store._recent.clear()
    for step in Step.objects.order_by("-seq"):
        position, run = store.position_and_run(session, step.seq)
        me, hand = position.state.scene.characters[1], position.state.hands[1]
        hand[:] = [next(card for card in me.unseen if card != held) for held in hand]
        events = [each for each in log.unpack_events(run.events) if each.audience != [1]]
        step.snapshot, _ = compress(Run(), log.pack(position), msgspec.json.encode(events))
        step.save()
    store._recent.clear()
    assert operators(campaign) != whole
    assert download(ann) == download(sam) == first


def test_a_members_archive_and_book_hold_nothing_hidden_sealed_or_private(olga):
    campaign = bring_in(olga, frozen())
    session = campaign.sessions.get(number=sample.STORY)
    draft = Text.objects.create(session=session, number=999, seq=1, words="Not yet shown")
    draft.revisions.create(words="Not yet shwon", mended_by=olga.member, seq=1)
    code = invitations.invite(olga.member).code
    public, whole = download(olga), operators(campaign)
    shared = b"".join(
        [
            *unzipped(public).values(),
            msgspec.json.encode(rows_in(public)),
            download(olga, "book/markdown"),
            download(olga, "book/html"),
        ]
    )
    kept = b"".join([*unzipped(whole).values(), msgspec.json.encode(rows_in(whole))])
    for secret in (
        *sample.REGRETTED,
        "Not yet sh",
        '"holders"',
        '"fingerprint"',
        '"ask":"always"',
        '"ballot":{',
    ):
        assert (secret.encode() in kept, secret.encode() in shared) == (True, False), secret
    for credential in (code, olga.token, "password", "username"):
        assert credential.encode() not in kept + shared
    rows = rows_in(public)
    assert {step["snapshot"]["state"] for step in rows["campaigns.step"]} == {None}
    assert [row["words"] for row in rows["campaigns.textrevision"]] == ["It is laced shut"]
    assert {row["choice"] for row in rows["house_rules.housevote"]} == {"yea"}
    assert "nay" in {row["choice"] for row in rows_in(whole)["house_rules.housevote"]}
