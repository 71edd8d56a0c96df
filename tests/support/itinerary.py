"""Run inside a server's shell: makes the permission matrix's samples there, and prints where each page is."""

import json

from django.conf import settings
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.urls import reverse

from tests.permissions.declaring import ANYONE, OWNER, World
from tests.permissions.trials import FILES, Trial, url_list
from tests.support.server import ROOT

ROUTES = {name: route for file in FILES.values() for name, route in file.items()}


def stop(name, path, client):
    cookies = {key: morsel.value for key, morsel in client.cookies.items()}
    return {"name": name, "path": path, "cookies": cookies}


def routed_pages(world):
    """Whatever answers a GET with a page, as the owner sees it, who is shown the most."""
    for name, view, takes in url_list():
        route = ROUTES[name]
        if "GET" in route.methods and not hasattr(view, "cls"):
            trial = Trial(world, name, route, takes)
            least = route.methods["GET"]
            client = trial.callers[least if least == ANYONE or route.private else OWNER]
            status, _, is_html, _ = trial.ask(client, "GET")
            if is_html or status != 200:
                yield stop(name, trial.url, client)


def other_faces(world):
    """Routes that show quite another page to another viewer, or for another game."""
    yield stop("home-logged-in", "/", world.ann.site)
    yield stop("not-found", "/nowhere/", world.ann.site)
    yield stop("forbidden", reverse("new-session", args=[world.campaign.pk]), world.sam.site)
    for game in ("story", "board", "combat", "expedition"):
        lobby = world.bo.api.post(f"campaigns/{world.campaign.pk}/sessions/", {"game": game}).json()
        yield stop(f"{game}-lobby", reverse("table", args=[lobby["id"]]), world.bo.site)
        playing = world.start(game)
        for name in ("table", "replay"):
            yield stop(f"{game}-{name}", reverse(name, args=[playing.pk]), world.bo.site)


def error_pages():
    """A sound server cannot be made to give them all, so they are rendered here."""
    for path in sorted(ROOT.glob("templates/[45][0-9][0-9]*.html")):
        html = render_to_string(path.name, {"request": RequestFactory().get("/")})
        yield {"name": path.stem, "path": f"/errors/{path.stem}/", "cookies": {}, "html": html}


def main():
    settings.ALLOWED_HOSTS = ["testserver"]
    world = World()
    print(json.dumps([*routed_pages(world), *other_faces(world), *error_pages()]))
