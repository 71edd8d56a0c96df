"""Adopting a note that a table passed, so that the campaign's later matches start with it."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from msgspec import Struct

from boards.models import AdoptedNote, Proposal, Punishment
from boards.rules.adoption import adopted_wording, vet_for_adoption
from boards.rules.language import NoteRule
from campaigns import access
from campaigns.kernel import Refusal, Scribe
from campaigns.kernel.refusal import Unseen, or_404
from campaigns.locks import lock_campaign
from campaigns.models import Campaign, GameSession, Member, Role
from campaigns.play.wording import HIDDEN, read_records


def posted() -> QuerySet[Any]:
    """The proposals that went up as notes, each with the number of its `note`."""
    passed = Proposal.objects.filter(withdrawn=False, verdicts__withdrawn=False, verdicts__note__isnull=False)
    return passed.annotate(note=F("verdicts__note"))


def proposal_behind(session: UUID, note: int) -> Proposal:
    found = Proposal.objects.filter(session=session, verdicts__withdrawn=False, verdicts__note=note).first()
    return or_404(found, "No proposal in that session became that note.")


def copies_of(proposals: Iterable[Any]) -> list[tuple[Any, AdoptedNote]]:
    """Each of some `posted` proposals, with an unsaved copy of its note as that last stood."""
    rows = read_records(proposals)
    passed = Punishment.objects.filter(
        session__in={each.session_id for each in rows},
        note__in={each.note for each in rows},
        verdicts__withdrawn=False,
        verdicts__passed=True,
    )
    latest = {(each.session_id, each.note): each for each in passed.order_by("verdicts__seq")}
    read_records(latest.values())
    return [(each, _copy(each, latest.get((each.session_id, each.note)))) for each in rows]


def _copy(proposal: Proposal, voted: Punishment | None) -> AdoptedNote:
    note = AdoptedNote(
        proposal=proposal,
        text=proposal.text,
        # A repeal has done its work in its own match.
        clauses=[clause for clause in proposal.clauses if clause.get("type") != "repeal"],
        rounds=proposal.rounds,
        punishment=proposal.punishment,
        forfeit=proposal.forfeit,
    )
    if voted:
        note.punishment, note.forfeit = voted.effects, proposal.forfeit or voted.forfeit
        note.punishment_forfeit = "" if voted.forfeit == note.forfeit else voted.forfeit
    return note


def terms_of(note: AdoptedNote) -> tuple[str, ...]:
    """All that a note binds players to. Notes are the same if these are, whatever heads their clauses."""
    wording = wording_of(note)
    return wording if note.clauses or not wording else (note.text, *wording)


class NoteAdoptions(Struct):
    """Notes by number: those that later matches start with, and those that no other match could use."""

    adopted: list[int]
    unfit: list[int]


def adoptions(session: GameSession, numbers: Collection[int]) -> NoteAdoptions:
    adopted = set(map(terms_of, AdoptedNote.objects.filter(campaign=session.campaign_id)))
    found = NoteAdoptions([], [])
    for proposal, copy in copies_of(posted().filter(session=session, note__in=numbers).order_by("note")):
        if not (terms := terms_of(copy)):
            found.unfit.append(proposal.note)
        elif terms in adopted:
            found.adopted.append(proposal.note)
    return found


@transaction.atomic
def adopt(member: Member, proposal: Proposal) -> tuple[AdoptedNote, bool]:
    """The adopted note, and whether it is new. Adopting one again only brings its punishment up to date."""
    access.require(member, Role.PLAYER)
    if proposal.session.campaign_id != member.campaign_id:
        raise Unseen
    lock_campaign(member.campaign_id)
    if not (copies := copies_of(posted().filter(pk=proposal.pk))):
        raise Refusal("not_passed", "Only a note that the table passed can be adopted.")
    [(_, note)] = copies
    if HIDDEN in (note.text, note.forfeit, note.punishment_forfeit):
        raise Refusal("not_adoptable", "An owner has hidden that note's words.")
    adopted = [each for each in AdoptedNote.objects.filter(campaign=member.campaign) if wording_of(each)]
    terms = terms_of(note)
    if twin := next((each for each in adopted if terms_of(each) == terms), None):
        return twin, False
    earlier = next((each for each in adopted if _unpunished(each) == _unpunished(note)), None)
    vet_for_adoption(note.plain_rule(), [each.plain_rule() for each in adopted if each is not earlier])
    if earlier:
        earlier.punishment, earlier.punishment_forfeit = note.punishment, note.punishment_forfeit
        earlier.forfeit = note.forfeit
        earlier.save()
        return earlier, False
    note.campaign, note.author = member.campaign, member
    note.save()
    return note, True


def _unpunished(note: AdoptedNote) -> tuple[object, ...]:
    return note.proposal_id, note.text, note.clauses, note.rounds


def drop(member: Member, note: AdoptedNote) -> None:
    access.require_author(member, note)
    note.delete()


def wording_of(note: AdoptedNote) -> tuple[str, ...]:
    """Nothing for a note that no match could start with, as an edited export might bring in."""
    with suppress(Refusal):
        return adopted_wording(note.plain_rule())
    return ()


def opening_rules(campaign: Campaign, scribe: Scribe) -> tuple[NoteRule, ...]:
    return tuple(
        note.rule(lambda words: scribe.write(words).ref)
        for note in AdoptedNote.objects.filter(campaign=campaign)
        if wording_of(note)
    )
