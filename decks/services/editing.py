"""Checking, saving and deleting. An edit reaches every deck that uses the thing, and no fight under way."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.kernel import Refusal
from campaigns.kernel.grammar import listed
from campaigns.kernel.refusal import Conflict, Forbidden
from campaigns.models import Member
from decks.building.history import edited_parts
from decks.building.plans import deck_problems, draft_problems
from decks.lists.names import list_key
from decks.models import (
    Card,
    Deck,
    DeckCard,
    DeckTrack,
    DeckVersion,
    Encounter,
    Foe,
    Piece,
    Track,
    TrackCard,
)
from decks.rules import checks
from decks.rules.cards import CombatTrack
from decks.services import querysets
from decks.services.built_ins import open_box
from decks.services.versions import record_versions


def card_problems(card: Card) -> list[str]:
    return [*checks.card_problems(card.as_rules()), *_name_problems(card)]


def track_problems(track: Track, entries: Sequence[TrackCard]) -> list[str]:
    rules = CombatTrack(track.name, tuple(entry.as_rules() for entry in entries))
    return [*checks.track_problems(rules), *_name_problems(track)]


def _name_problems(row: Piece) -> list[str]:
    """Of a new name. Deck lists tell cards and tracks apart by name, however it is typed."""
    rows = type(row)._default_manager.filter(campaign=row.campaign_id)
    if row.pk and rows.filter(pk=row.pk, name=row.name).exists():
        return []
    if row.name and not list_key(row.name):
        return ["It needs a name that can be seen."]
    if not isinstance(row, Card | Track):
        return []
    others = rows.exclude(pk=row.pk).values_list("name", flat=True)
    taken = [name for name in others if list_key(name) == list_key(row.name)]
    return [f"There is already a {row._meta.model_name} called “{name}”." for name in taken[:1]]


@transaction.atomic
def save_card(card: Card, by: Member | None) -> None:
    _begin(card)
    checks.require(card_problems(card), "illegal_card")
    card.effects = msgspec.to_builtins(card.as_rules().effects)
    card.save()
    record_versions(decks_using(card), by, f"The card “{card.name}” was edited.")


@transaction.atomic
def save_track(track: Track, entries: Sequence[TrackCard], by: Member | None) -> None:
    _begin(track, *(entry.card for entry in entries))
    checks.require(track_problems(track, entries), "illegal_track")
    track.save()
    TrackCard.objects.filter(track=track).delete()
    TrackCard.objects.bulk_create(
        TrackCard(track=track, card=each.card, copies=each.copies) for each in entries
    )
    record_versions(decks_using(track), by, f"The track “{track.name}” was edited.")


@transaction.atomic
def save_deck(
    deck: Deck,
    tracks: Sequence[Track],
    loose: Sequence[DeckCard],
    by: Member | None,
    *,
    note: str = "",
    draft: bool = False,
) -> None:
    """A draft is saved though it is illegal. No fight will take it until it is mended."""
    _begin(deck, *tracks, *(entry.card for entry in loose))
    plan = deck.plan_with(tracks, loose)
    problems = draft_problems(plan) if draft else deck_problems(plan, querysets.limits_for(deck))
    checks.require(problems or _name_problems(deck), "illegal_deck")
    deck.save()
    DeckTrack.objects.filter(deck=deck).delete()
    DeckTrack.objects.bulk_create(DeckTrack(deck=deck, track=track) for track in tracks)
    DeckCard.objects.filter(deck=deck).delete()
    DeckCard.objects.bulk_create(DeckCard(deck=deck, card=each.card, copies=each.copies) for each in loose)
    record_versions(Deck.objects.filter(pk=deck.pk), by, note)


@transaction.atomic
def restore(version: DeckVersion, by: Member | None) -> list[str]:
    """Returns the tracks and cards that were edited since. Other decks share them, so the edits stay."""
    _begin(version.deck)
    deck, plan, keys = querysets.decks().get(pk=version.deck_id), version.plan(), version.keys
    before = deck.plan()
    tracks = {
        row.key: row for row in querysets.tracks().filter(campaign=deck.campaign, key__in=keys["tracks"])
    }
    cards = {row.key: row for row in Card.objects.filter(campaign=deck.campaign, key__in=keys["loose"])}
    entries = list(zip(keys["loose"], plan.loose, strict=True))
    gone = [track.name for key, track in zip(keys["tracks"], plan.tracks, strict=True) if key not in tracks]
    gone += [entry.card.name for key, entry in entries if key not in cards]
    if gone:
        raise Refusal("deleted", f"That version cannot be restored without {_names(gone)}, since deleted.")
    deck.name, deck.monster = plan.name, plan.monster
    deck.luck, deck.armor, deck.hold = plan.luck, plan.armor, plan.hold
    taken = [tracks[key] for key in keys["tracks"]]
    loose = [DeckCard(card=cards[key], copies=entry.copies) for key, entry in entries]
    after = deck.plan_with(taken, loose)
    edited = edited_parts(plan, after)
    if edited and after == before:
        raise Refusal(
            "no_change",
            f"Version {version.number} differs only by edits to {listed(edited)}. Decks share cards and "
            "tracks, so going back cannot undo those. Change them back on their own pages.",
        )
    note = f"Restored version {version.number}{', but for edited cards and tracks' if edited else ''}."
    save_deck(deck, taken, loose, by, note=note, draft=True)
    return edited


@transaction.atomic
def save_encounter(encounter: Encounter, foes: Sequence[Foe]) -> None:
    _begin(encounter, *(foe.deck for foe in foes))
    rules = encounter.as_rules_with(foes)
    checks.require(checks.encounter_problems(rules) or _name_problems(encounter), "illegal_encounter")
    encounter.obstacles = msgspec.to_builtins(rules.obstacles)
    encounter.save()
    Foe.objects.filter(encounter=encounter).delete()
    Foe.objects.bulk_create(Foe(encounter=encounter, deck=foe.deck, x=foe.x, y=foe.y) for foe in foes)


@transaction.atomic
def remove(row: Piece) -> None:
    _begin(row)
    if users := users_of(row):
        names = _names([user.name for user in users])
        raise Conflict("in_use", f"“{row.name}” is part of {names}. Take it out of there first.")
    row.delete()


def decks_using(row: Card | Track) -> QuerySet[Deck]:
    if isinstance(row, Track):
        return Deck.objects.filter(track_entries__track=row).distinct()
    return Deck.objects.filter(Q(loose_cards__card=row) | Q(track_entries__track__cards__card=row)).distinct()


def users_of(row: Piece) -> list[Piece]:
    """What would change with this, and so keeps it from being deleted."""
    match row:
        case Card():
            return [*Track.objects.filter(cards__card=row), *decks_using(row)]
        case Track():
            return list(decks_using(row))
        case Deck():
            return list(Encounter.objects.filter(foes__deck=row).distinct())
    return []


def _names(names: list[str]) -> str:
    return listed([f"“{name}”" for name in names[:4]] + [f"{len(names) - 4} more"] * (len(names) > 4))


def _begin(row: Piece, *parts: Piece) -> None:
    if row.builtin:
        raise Forbidden("This came in the box and cannot be changed. Make a copy of it.", "builtin")
    open_box(row.campaign)
    # Somebody may have deleted a part since it was looked up.
    for model in {type(part) for part in parts}:
        wanted = {part.pk for part in parts if type(part) is model}
        if model._default_manager.filter(campaign=row.campaign_id, pk__in=wanted).count() < len(wanted):
            raise Conflict("deleted", f"A {model._meta.model_name} in this is not in the campaign any more.")
