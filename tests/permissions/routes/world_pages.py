from campaigns.models import Text
from campaigns.world.services import pages, threads
from tests.permissions.declaring import MARKUP, PLAYER, SPECTATOR, Route, authored, read_only, session


def page(w):
    Text.objects.create(session=w.a(session), number=901, seq=1, words="Al wants his toll", public=True)
    body = f"Keeps the toll bridge, and fears [[the goat]]. `{MARKUP}`"
    return pages.write_page(
        w.bo.member, None, title=f"Toll {MARKUP}", kind="person", aliases=["Al"], body=body
    )


def secret(w):
    return pages.write_page(w.bo.member, None, title="The goat's real name", secret=True)


def thread(w):
    return pages.write_page(w.bo.member, None, title="We owe Al forty coins", kind="thread")


def settled(w):
    return threads.settle(w.bo.member, thread(w), "Paid in buttons.")


def revision(w):
    return w.a(page).revisions.get()


def _on(sample):
    return lambda w: {"pk": w.a(sample).pk}


def _asking(w):
    return w.a(page) and w.a(thread) and {"q": "Al"}


ROUTES = {
    **authored("page", page, {"title": "The toll bridge", "kind": "place", "body": "Kept by [[Al]]."}),
    **read_only("pagerevision", revision),
    "api:page-reveal": Route(POST=PLAYER, args=_on(secret), private=True, refused=(404,)),
    "api:page-settle": Route(POST=PLAYER, args=_on(thread), body={"line": "Paid in buttons."}),
    "api:page-reopen": Route(POST=PLAYER, args=_on(settled)),
    "api:page-mentions": Route(GET=SPECTATOR, args=_on(page)),
    "api:pagerevision-restore": Route(POST=PLAYER, args=_on(revision)),
    "api:page-complete": Route(GET=SPECTATOR, query=_asking),
    "api:page-preview": Route(POST=SPECTATOR, body={"body": "Kept by **[[Al]]**."}, reads=True),
    "api:find": Route(GET=SPECTATOR, query=_asking),
}
