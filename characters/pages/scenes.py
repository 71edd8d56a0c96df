"""A session's scenes, set as a script, and the rulebook."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns import access
from campaigns.kernel.prose import text_reference
from campaigns.kernel.refusal import Unseen
from campaigns.models import GameSession, Text
from campaigns.play.adapter import OwnLog
from campaigns.play.portraits import seat_portraits
from campaigns.web.rendering import page_of
from campaigns.world.services.spoken import linked
from characters.models import Entry
from characters.rules.awards import MOST_OPEN
from characters.rules.facts import MOST_FACTS, MOST_LASTING
from characters.rules.game import STORY
from characters.rules.odds import outcome
from characters.rules.setup import MOST_CANON, StoryOptions
from characters.services import script

ENTRIES_ON_A_PAGE = 400
EXAMPLE_ROLL = ((1, 2, 5, 6), (3,))


@login_required
def scene(request: HttpRequest, session_id: UUID, number: int | None = None) -> HttpResponse:
    session, member = access.session_of(access.actor_of(request), session_id)
    request.member = member  # type: ignore[attr-defined]
    log = Script()
    return log.render(
        request, session, number, {"log_url": log.url(session), "back": session.get_absolute_url()}
    )


class Script(OwnLog):
    title = "Script"

    def url(self, session: GameSession) -> str:
        return reverse("scenes", args=[session.pk])

    def place_of(self, text: Text) -> str | None:
        lines = Entry.objects.filter(session=text.session_id, seq__gte=text.seq, withdrawn=False)
        entry = lines.filter(text=text_reference(text.number), number__isnull=False).order_by("pk").first()
        if entry is None:
            return None
        page = script.entries_of(entry.scene).filter(pk__lt=entry.pk).count() // ENTRIES_ON_A_PAGE + 1
        return f"{entry.scene.get_absolute_url()}?page={page}#line-{entry.number}"

    def render(
        self, request: HttpRequest, session: GameSession, part: int | None, frame: dict[str, Any]
    ) -> HttpResponse:
        return _render_scene(request, session, part, frame)


def _render_scene(
    request: HttpRequest, session: GameSession, number: int | None, frame: dict[str, Any]
) -> HttpResponse:
    contents = script.scenes_of(session)
    scenes = [each for each, _ in contents]
    shown = next((each for each in scenes if number in (None, each.number)), None)
    if session.game != STORY.name or (shown is None and number is not None):
        raise Unseen
    context: dict[str, object] = {"session": session, "contents": contents, "scene": shown}
    if shown:
        page = page_of(request, script.entries_of(shown), ENTRIES_ON_A_PAGE)
        later = scenes[scenes.index(shown) + 1 :]
        passages = script.passages(shown, page)
        # Under the public link there is no member, and no world.
        member = getattr(request, "member", None)
        said = (line.entry.text for passage in passages for line in passage.lines)
        context |= {
            "page": page,
            "named": linked(member, said) if member else {},
            "portraits": seat_portraits([session])[session.pk],
            "passages": passages,
            "hauls": script.scene_hauls(shown),
            "final_seven": script.final_seven(session),
            "next_scene": later[0] if later else None,
        }
    return render(request, "characters/scene.html", context | frame)


def rulebook(request: HttpRequest) -> HttpResponse:
    roll = [
        [{"face": face, "outcome": outcome(face, StoryOptions())} for face in wave] for wave in EXAMPLE_ROLL
    ]
    context = {
        "example_roll": roll,
        "most_facts": MOST_FACTS,
        "most_lasting": MOST_LASTING,
        "most_canon": MOST_CANON,
        "most_open_awards": MOST_OPEN,
    }
    return render(request, "characters/rulebook.html", context)
