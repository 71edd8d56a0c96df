"""A campaign's settings, and which of them is in play."""

import hashlib
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from msgspec.structs import replace

from campaigns import access
from campaigns.kernel import Refusal, limits
from campaigns.kernel.refusal import Conflict, Unseen
from campaigns.locks import lock_campaign
from campaigns.models import Campaign, Member, Role
from characters.lore.book import SettingBook, SettingNpc, key_spelling
from characters.lore.files import CAVE, built_in
from characters.models import Drawback, Npc, Setting, Summoning
from characters.services import world_pages

MOST_SETTINGS = 50
NPC_FIELDS = ("name", "about", "home", "race", "character_class", "ranks")


def current_setting(campaign: Campaign) -> Setting:
    """A campaign that has chosen none gets its own copy of the cave, so none needs setting up."""
    current = Setting.objects.filter(campaign=campaign, current=True)
    if found := current.first():
        return found
    with transaction.atomic():
        lock_campaign(campaign.pk)
        if found := current.first():
            return found
        cave = Setting.objects.filter(campaign=campaign, key=CAVE).first()
        if cave is None:
            cave = Setting(campaign=campaign, key=CAVE)
            cave.fill(built_in(CAVE))
        _bring_into_play(cave)
        return cave


def furnish(members: QuerySet[Member]) -> None:
    """Before a list of settings or NPCs is read, so that it shows what a session would start with."""
    settled = Setting.objects.filter(campaign=OuterRef("campaign"), current=True)
    for member in members.filter(~Exists(settled)).select_related("campaign"):
        current_setting(member.campaign)


def add_setting(member: Member, book: SettingBook) -> Setting:
    access.require(member, Role.PLAYER)
    current_setting(member.campaign)
    if Setting.objects.filter(campaign=member.campaign).count() >= MOST_SETTINGS:
        raise Refusal("too_many_settings", f"A campaign holds {MOST_SETTINGS} settings at most. Delete one.")
    setting = Setting(campaign=member.campaign, author=member)
    setting.fill(book)
    setting.save()
    return setting


def copy_setting(member: Member, book: SettingBook, name: str = "") -> Setting:
    """Into the member's campaign, under a name that tells it from the original."""
    current_setting(member.campaign)
    taken = set(Setting.objects.filter(campaign=member.campaign).values_list("name", flat=True))
    numbered = (f"{book.name[: limits.NAME - 5]} ({number})" for number in range(2, len(taken) + 3))
    name = name or next(each for each in (book.name, *numbered) if each not in taken)
    return add_setting(member, replace(book, name=name))


@transaction.atomic
def change_setting(setting: Setting, book: SettingBook, based_on: datetime | None = None) -> None:
    _lock_and_reread(setting)
    if based_on not in (None, setting.updated_at):
        raise Conflict("changed_meanwhile", "Somebody else has changed this setting since you opened it.")
    before = setting.book
    setting.fill(book)
    setting.save()
    if setting.current:
        _cast_npcs(setting, before.npcs)


@transaction.atomic
def play_in(member: Member, setting: Setting) -> None:
    access.require(member, Role.OWNER)
    _lock_and_reread(setting)
    if setting.current:
        return
    previous = Setting.objects.filter(campaign=setting.campaign, current=True).first()
    if previous:
        previous.current = False
        previous.save()
    _bring_into_play(setting, previous.book.npcs if previous else ())


@transaction.atomic
def delete_setting(setting: Setting) -> None:
    lock_campaign(setting.campaign_id)
    if Setting.objects.filter(pk=setting.pk, current=True).exists():
        raise Refusal("setting_in_play", "The campaign plays in this setting. Switch to another first.")
    setting.delete()


def _lock_and_reread(setting: Setting) -> None:
    lock_campaign(setting.campaign_id)
    try:
        setting.refresh_from_db()
    except Setting.DoesNotExist:
        raise Unseen("Somebody has just deleted this setting.") from None


def _bring_into_play(setting: Setting, before: tuple[SettingNpc, ...] = ()) -> None:
    setting.current = True
    setting.save()
    _cast_npcs(setting, before)


def _cast_npcs(setting: Setting, before: tuple[SettingNpc, ...]) -> None:
    """Bring the cast into line with the setting in play, but for whatever the group has made its own."""
    cast = list(Npc.objects.filter(campaign=setting.campaign).prefetch_related("drawbacks"))
    known = {npc_key_for(npc.name): npc for npc in cast} | {npc.key: npc for npc in cast}
    earlier = {npc_key_for(entry.name): entry for entry in before}
    new = []
    for entry in setting.book.npcs:
        key = npc_key_for(entry.name)
        npc, old = known.get(key), earlier.pop(key, None)
        if npc is None and old is None:
            fields = {field: getattr(entry, field) for field in NPC_FIELDS}
            npc = Npc(campaign=setting.campaign, key=key, setting=setting, **fields)
            new.append((npc, Drawback(campaign=setting.campaign, npc=npc, text=entry.drawback)))
        elif npc and old and old != entry:
            _follow(npc, old, entry)
    world_pages.keep_in_step(setting.campaign_id, Npc.objects.bulk_create(npc for npc, _ in new))
    Drawback.objects.bulk_create(drawback for _, drawback in new)
    for key, old in earlier.items():
        npc = known.get(key)
        if npc and npc.key == key and _untouched(npc, old) and not was_summoned(npc):
            npc.delete()


def _follow(npc: Npc, old: SettingNpc, new: SettingNpc) -> None:
    for field in NPC_FIELDS:
        if getattr(npc, field) == getattr(old, field):
            setattr(npc, field, getattr(new, field))
    npc.save()
    for drawback in npc.drawbacks.all():
        if drawback.text == old.drawback:
            drawback.text = new.drawback
            drawback.save()


def _untouched(npc: Npc, entry: SettingNpc) -> bool:
    same = all(getattr(npc, field) == getattr(entry, field) for field in NPC_FIELDS)
    return same and not npc.retired and [each.text for each in npc.drawbacks.all()] == [entry.drawback]


def was_summoned(npc: Npc) -> bool:
    return Summoning.objects.filter(
        session__campaign=npc.campaign_id, npc_key=npc.key, withdrawn=False
    ).exists()


def npc_key_for(name: str) -> str:
    """Made from the name, so that a copy of a setting does not bring a second King."""
    return "npc-" + hashlib.sha256(key_spelling(name).encode()).hexdigest()[:12]
