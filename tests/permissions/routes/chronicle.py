from campaigns.chronicle.models import Cliffhanger
from campaigns.chronicle.services import public_links
from campaigns.chronicle.services.recaps import write_recap
from campaigns.models import Text
from tests.permissions.declaring import ANYONE, MARKUP, OWNER, PLAYER, SPECTATOR, Route, read_only, session
from tests.permissions.routes.story import entry


def recap(w):
    return write_recap(w.bo.member, w.a(session), MARKUP)


def cliffhanger(w):
    return Cliffhanger.objects.create(campaign=w.campaign, session=w.a(session), words=MARKUP)


def link(w):
    return public_links.publish(w.ann.member)


def line(w):
    return Text.objects.create(session=w.a(session), number=900, seq=1, words=MARKUP, public=True)


def _written(w):
    return w.a(recap) and w.a(line) and {"q": MARKUP}


def _shared(**more):
    return Route(
        GET=ANYONE, args=lambda w: {"code": w.a(link).code, "number": w.a(entry).session.number} | more
    )


recaps = read_only("recap", recap)
recaps["api:recap-list"].methods["POST"] = PLAYER
recaps["api:recap-list"].body = lambda w: {"session": w.a(session).pk, "words": "It dripped"}
recaps["api:recap-detail"].methods["DELETE"] = PLAYER
READ = [
    "chronicle",
    "chronicle_standings",
    "chronicle_search",
    "api:chronicle",
    "api:chronicle-standings",
    "api:search",
]
ROUTES = {
    **recaps,
    **{name: Route(GET=SPECTATOR, query=_written) for name in READ},
    "chronicle_chapter": Route(
        GET=SPECTATOR,
        POST=PLAYER,
        args=lambda w: {"number": w.a(recap).session.number},
        body={"words": "Damp"},
    ),
    "api:session-ending": Route(
        GET=SPECTATOR, PATCH=PLAYER, query=lambda w: w.a(cliffhanger) and {}, body={"cliffhanger": "A knock"}
    ),
    "chronicle_line": Route(GET=SPECTATOR, args=lambda w: {"number": w.a(line).number}),
    "chronicle_link": Route(POST=OWNER),
    "api:public-link": Route(GET=OWNER, POST=OWNER, DELETE=OWNER),
    "public_chronicle": Route(GET=ANYONE, args=lambda w: {"code": w.a(link).code}),
    "public_standings": Route(GET=ANYONE, args=lambda w: {"code": w.a(link).code}),
    **{
        name: _shared() for name in ["public_replay", "public_log", "api:public-session", "api:public-events"]
    },
    "public_log_part": _shared(part=1),
}
