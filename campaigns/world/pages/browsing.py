"""The World tab, its search, and the story so far."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.chronicle.services import endings, search
from campaigns.kernel.refusal import Malformed
from campaigns.models import Member
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of
from campaigns.world.models import PageKind
from campaigns.world.pages.reading import lines_heard
from campaigns.world.services import browsing, mentions, names, previously, threads
from campaigns.world.services.figures import face_of
from campaigns.world.services.spoken import linked

TILES_ON_A_PAGE = 48
IN_A_LIST = 6


@campaign_page()
def world(request: HttpRequest, me: Member) -> HttpResponse:
    shelves = browsing.shelves(me)
    context: dict[str, Any] = {"shelves": shelves}
    if shelf := next((each for each in shelves if each.kind == request.GET.get("kind")), None):
        page = page_of(request, browsing.of_kind(me, shelf.kind), TILES_ON_A_PAGE)
        context |= {"shelf": shelf, "page": page, "tiles": browsing.tiles_of(page)}
        return render(request, "world/kind.html", context)
    tiles = browsing.highlights(me)
    context |= {
        "rows": [(each, [tile for tile in tiles if tile.page.kind == each.kind]) for each in shelves],
        "threads": threads.open_threads(me)[:IN_A_LIST],
        "lately": browsing.tiles_of(browsing.written(me)[:IN_A_LIST]),
    }
    return render(request, "world/world.html", context)


@campaign_page()
def search_results(request: HttpRequest, me: Member) -> HttpResponse:
    query, kind = request.GET.get("q", ""), request.GET.get("kind", "")
    context: dict[str, Any] = {"query": query, "kind": kind, "tab": "world"}
    try:
        if kind:
            context["hits"], context["cursor"] = search.find(me, query, kind, request.GET.get("cursor", ""))
        else:
            context |= _overview(me, query)
    except Malformed as refusal:
        return render(request, "world/search.html", context | {"refusal": refusal}, status=400)
    return render(request, "world/search.html", context)


def _overview(me: Member, query: str) -> dict[str, Any]:
    """A page of that name is told in full, with what is owed and where it came up, and not listed again."""
    groups = search.overview(me, query)
    page = next(iter(names.complete(me, query)), None) if groups else None
    if page is None or page.kind == PageKind.THREAD:
        return {"groups": groups}
    best: dict[str, Any] = {"page": page, "face": face_of(page), "threads": threads.threads_about(me, page)}
    heard = lines_heard(me, page, None, mentions.MOST)
    told = {each.get_absolute_url() for each in (page, *best["threads"])} | {
        line.url for line in heard["lines"]
    }
    for group in groups:
        group.hits[:] = [hit for hit in group.hits if hit.url not in told]
    return {"best": best | heard, "groups": [each for each in groups if each.hits or each.more]}


@campaign_page()
def story_so_far(request: HttpRequest, me: Member) -> HttpResponse:
    story = previously.story_so_far(me)
    told = [
        text
        for each in story.chapters
        for text in (
            each.cliffhanger,
            *(r.words for r in each.recaps),
            *(line.text for line in each.best_loved),
        )
    ]
    context = {
        "story": story,
        "named": linked(me, told),
        "cliffhanger": endings.latest_cliffhanger(me.campaign_id),
    }
    return render(request, "world/story_so_far.html", context)
