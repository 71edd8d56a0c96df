from campaigns.world.services.pages import revisions_of, write_page
from tests.permissions.declaring import MARKUP, PLAYER, SPECTATOR, Route, session
from tests.permissions.routes.chronicle import line


def written_page(w):
    write_page(w.bo.member, None, title=f"We owe {MARKUP} a pie", kind="thread", body=f"[[{MARKUP}]]")
    page = write_page(w.bo.member, None, title=MARKUP, kind="thread", aliases=[f"Old {MARKUP}"], body="Damp")
    write_page(w.bo.member, None, title=f"Uncle {MARKUP}", kind="person", body="Sells pies.")
    return w.a(line) and write_page(w.bo.member, page, body="Damp, and `<b>`")


def _of_a_page(**methods):
    return Route(args=lambda w: {"page_id": w.a(written_page).pk}, **methods)


def _with_pages(**query):
    return Route(GET=SPECTATOR, query=lambda w: w.a(written_page) and w.a(session) and query)


PAGE = {"title": "Mr Grub", "kind": "person", "body": "He sells pies."}
ROUTES = {
    **{name: _with_pages() for name in ["world", "story_so_far", "api:story-so-far", "api:previously"]},
    "new_page": Route(GET=PLAYER, POST=PLAYER, body=PAGE),
    "page": _of_a_page(GET=SPECTATOR, POST=PLAYER, body={"do": "settle", "line": "Paid in full."}),
    "edit_page": _of_a_page(GET=PLAYER, POST=PLAYER, body=PAGE),
    "page_mentions": _of_a_page(GET=SPECTATOR),
    "page_history": _of_a_page(
        GET=SPECTATOR,
        POST=PLAYER,
        body=lambda w: {"restore": revisions_of(w.bo.member, w.a(written_page)).last().pk},
    ),
    "api:page-names": Route(
        POST=SPECTATOR, body=lambda w: {"texts": [f"I wave at {w.a(written_page).title}."]}, reads=True
    ),
}
