"""Making, changing and removing characters."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import transaction

from campaigns import access
from campaigns.kernel import Refusal
from campaigns.kernel.names import name_key
from campaigns.kernel.refusal import Forbidden
from campaigns.models import Campaign, Member, Role, Seat
from campaigns.play.scoring import unsettled
from campaigns.play.world import real_dice
from characters.lore.book import SettingBook, SettingClass, SettingRace
from characters.lore.checking import shortened, suggestion
from characters.lore.rolling import CharacterDraft, roll_draft
from characters.models import Character, Drawback, Npc, Source
from characters.services.settings import current_setting, was_summoned
from characters.services.sheets import starting_ranks

DRAFTED = ("name", "about", "race", "character_class", "quirk", "letter", "ranks", "updated_at")


def ring_of(campaign: Campaign) -> list[Member]:
    """The campaign's players, clockwise in the order that they joined."""
    return list(campaign.players())


def right_hand_neighbour(member: Member, ring: list[Member]) -> Member | None:
    """Clockwise is to the left, so the right is the seat before."""
    return ring[ring.index(member) - 1] if member in ring and len(ring) > 1 else None


def roll_character(member: Member, player: Member | None = None) -> Character:
    draft = roll_draft(current_setting(member.campaign).book, real_dice())
    return make_character(member, draft, player)


def visible_name(name: str) -> str:
    if not name_key(name):
        raise ValidationError("A name cannot be blank.")
    return name


def player_in(campaign: Campaign, member_id: int) -> Member:
    for member in ring_of(campaign):
        if member.pk == member_id:
            return member
    raise ValidationError({"player": "Choose one of this campaign's players."})


def player_numbered(campaign: Campaign, number: int) -> Member:
    for member in ring_of(campaign):
        if member.number == number:
            return member
    raise ValidationError({"player_number": "Choose one of this campaign's players."})


@transaction.atomic
def make_character(author: Member, draft: CharacterDraft, player: Member | None = None) -> Character:
    setting = current_setting(author.campaign)
    character = Character(campaign=author.campaign, setting=setting, author=author, player=player or author)
    change_character(character, draft)
    return character


def draft_of(character: Character, book: SettingBook) -> CharacterDraft:
    own = next(
        (each.text for each in character.drawbacks.all() if each.source == Source.OWN and not each.scar), ""
    )
    return CharacterDraft(
        name=character.name,
        about=character.about,
        race=character.race,
        character_class=character.character_class,
        ranks=starting_ranks(character, book),
        own_drawback=own,
    )


@transaction.atomic
def change_character(character: Character, draft: CharacterDraft) -> None:
    """What is left as it was is not checked again, so a character outlives its race or its setting."""
    book, new = current_setting(character.campaign).book, character.pk is None
    drawbacks = {}
    if new or draft.race != character.race:
        race = _race(book, draft.race)
        character.race, character.quirk, character.letter = race.name, race.quirk, race.letter
        drawbacks[Source.RACE] = race.drawback
    if new or draft.character_class != character.character_class:
        trade = _class(book, draft.character_class)
        character.character_class = trade.name
        drawbacks[Source.CLASS] = trade.drawback
    if draft.own_drawback:
        drawbacks[Source.OWN] = draft.own_drawback
    ranks = by_key(book, draft.ranks)
    if new or ranks != starting_ranks(character, book):
        _require_each_rank_once(book, ranks)
    character.name, character.about, character.ranks = draft.name, draft.about, character.ranks | ranks
    # Scoring may be adding to the totals at this very moment, so they are not written back.
    character.save(update_fields=None if new else DRAFTED)
    for source, text in drawbacks.items():
        drawback = character.drawbacks.filter(source=source, scar=False).first() or Drawback(
            campaign=character.campaign, character=character, source=source, author=character.author
        )
        if drawback.text != text:
            drawback.text = text
            drawback.save()


def _race(book: SettingBook, name: str) -> SettingRace:
    if race := book.race_called(name):
        return race
    hint = suggestion(name, [each.name for each in book.races])
    raise ValidationError({"race": f"{book.name} has no race “{shortened(name)}”. {hint}"})


def _class(book: SettingBook, name: str) -> SettingClass:
    if trade := book.class_called(name):
        return trade
    hint = suggestion(name, [each.name for each in book.classes])
    raise ValidationError({"character_class": f"{book.name} has no class “{shortened(name)}”. {hint}"})


def by_key(book: SettingBook, ranks: Mapping[str, int]) -> dict[str, int]:
    """Ranks that were given by Inability key or name."""
    found = {}
    for name, rank in ranks.items():
        inability = book.inability_called(name)
        if inability is None:
            hint = suggestion(name, [each.key for each in book.inabilities])
            raise ValidationError({"ranks": f"{book.name} has no Inability “{shortened(name)}”. {hint}"})
        found[inability.key] = rank
    return found


def rank_npc(npc: Npc, book: SettingBook, ranks: Mapping[str, int]) -> None:
    """Replace its ranks in this setting, and keep those from others. The caller saves."""
    dormant = {key: rank for key, rank in npc.ranks.items() if not book.inability_called(key)}
    npc.ranks = dormant | by_key(book, {name: rank for name, rank in ranks.items() if name not in dormant})


def _require_each_rank_once(book: SettingBook, ranks: Mapping[str, int]) -> None:
    count = len(book.inabilities)
    if sorted(ranks.values()) != list(range(1, count + 1)):
        names = ", ".join(each.name for each in book.inabilities)
        raise ValidationError({"ranks": f"Give the ranks 1 to {count}, each once, to {names}."})


def may_change(member: Member, figure: Character | Npc) -> bool:
    """A character made for a neighbour is its maker's to touch up only until it has been played."""
    if isinstance(figure, Npc):
        return access.may_change(member, figure)
    mine = member.pk == figure.player_id or (member.pk == figure.author_id and not figure.sessions_played)
    return member.is_owner or (member.plays and mine)


def require_say_over(member: Member, figure: Character | Npc) -> None:
    access.require(member, Role.PLAYER)
    if not may_change(member, figure):
        whose = "author" if isinstance(figure, Npc) else "player"
        raise Forbidden(f"Only its {whose} or an owner can change this.", "authors_only")


def is_seated(character: Character) -> bool:
    seats = Seat.objects.filter(session__in=unsettled(character.campaign_id))
    chosen = {str(choices.get("character")) for choices in seats.values_list("choices", flat=True)}
    return bool(chosen & {character.key, str(character.pk)})


def hand_over(character: Character, player: Member) -> None:
    if player.pk == character.player_id:
        return
    if is_seated(character):
        raise Refusal("character_seated", f"{character.name} is in a session. Hand them over once it ends.")
    character.player = player
    character.save(update_fields=["player", "updated_at"])


def retire(figure: Character | Npc, retired: bool = True) -> None:
    """A session under way has its own copy, and plays on."""
    figure.retired = retired
    figure.save(update_fields=["retired", "updated_at"])


def has_history(figure: Character | Npc) -> bool:
    if isinstance(figure, Npc):
        return bool(figure.session_id) or was_summoned(figure)
    return bool(figure.sessions_played) or is_seated(figure)


def delete_figure(figure: Character | Npc) -> None:
    if has_history(figure):
        raise Refusal("part_of_the_story", f"{figure.name} is part of the story now. Retire them instead.")
    figure.delete()
