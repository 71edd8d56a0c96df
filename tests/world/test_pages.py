import json

from campaigns.world.models.pages import LONGEST_BODY
from campaigns.world.services import pages
from campaigns.world.services.drafts import Draft
from tests.support.archives import bring_in, download, operators
from tests.support.world_pages import change, elements, links, listed, read, write


def test_any_player_edits_a_page_and_a_revision_brings_it_back(ann, bo, cy):
    inn = write(bo, " The  Inn ", "    Damp\r\n", kind="place", aliases=["Pub", "PUB"])
    assert (inn["title"], inn["aliases"], inn["body"]) == ("The Inn", ["Pub"], "    Damp\n")
    change(cy, inn, title="Ruin", body="Burnt")
    change(cy, inn, body="Burnt")
    first, second = cy.api.get("page-revisions/", {"page": inn["id"]}).json()["results"]
    assert (first["author"], second["author"]) == (bo.member.number, cy.member.number)
    assert cy.api.get(f"page-revisions/{second['id']}/").json()["body"] == "Burnt"
    restored = cy.api.post(f"page-revisions/{first['id']}/restore/").json()
    assert (restored["title"], restored["body"]) == ("The Inn", "    Damp\n")
    assert [each.api.delete(f"pages/{inn['id']}/").status_code for each in (cy, ann)] == [403, 204]


def test_an_excerpt_leaves_out_headings_callouts_and_code_unless_there_is_nothing_else(bo):
    write(bo, "Osk", "# Osk\nRuns the ferry.\n\n> [!danger]-\n> Cannot swim\n\n```\nhp: 3\n```\nSulks.")
    write(bo, "Prices", "- Ale\n- Bed")
    assert [each["excerpt"] for each in listed(bo)] == ["Runs the ferry. Sulks.", "Ale Bed"]


def test_the_limits_refuse_and_change_nothing(campaign, bo, cy, monkeypatch):
    longest = json.dumps({"campaign": str(campaign.pk), "title": "Echo", "body": "é" * LONGEST_BODY})
    assert bo.api.post("pages/", longest, content_type="application/json").status_code == 201
    for bad in (
        {"body": "a" * (LONGEST_BODY + 1)},
        {"title": "\u200b"},
        {"kind": "spell"},
        {"aliases": ["a"] * 51},
    ):
        assert bo.api.post("pages/", {"campaign": campaign.pk, "title": "A"} | bad).status_code == 400
    monkeypatch.setattr(pages, "MOST_PAGES", 2)
    plot = write(cy, "Plot", secret=True)
    write(bo, "Second")
    assert bo.api.post("pages/", {"campaign": campaign.pk, "title": "Third"}).status_code == 409
    assert cy.api.post(f"pages/{plot['id']}/reveal/").status_code == 409
    assert [each["title"] for each in listed(bo)] == ["Echo", "Second"]


def test_a_missing_page_is_offered_and_no_rename_breaks_a_link(campaign, bo):
    note = write(bo, "Note", "[[People/aldo#Debts|him]] [[AC/DC]] [[DC]]")
    assert elements(note["html"])[1][1]["href"] == f"/campaigns/{campaign.pk}/world/new/?title=aldo"
    aldo, band = write(bo, "Aldo"), write(bo, "AC/DC")
    change(bo, aldo, title="Sir Aldo")
    impostor = write(bo, "Aldo")
    assert links(change(bo, note, body=f"{note['body']}!")) == [aldo["id"], band["id"], None]
    later = write(bo, "Later", "[[Aldo]]")
    assert links(later) == [impostor["id"]]
    assert [[each["text"] for each in read(bo, page)["mentions"]] for page in (aldo, impostor)] == [
        ["Note"],
        ["Later"],
    ]


def test_namesakes_are_told_apart_by_their_folders(campaign, bo):
    notes = {
        "North/Guard": "",
        "South/Guard": "",
        "South/Gate": "[[Guard]] [[north/guard]] [[../North/Guard]]",
    }
    drafts = [Draft(None, title=path.split("/")[1], path=path, body=body) for path, body in notes.items()]
    north, south, gate = (each.pk for each in pages.write_drafts(bo.member, drafts))
    assert links(read(bo, {"id": gate})) == [south, north, north]
    offered = bo.api.get(f"campaigns/{campaign.pk}/pages/complete/", {"q": "gu"}).json()["results"]
    assert {each["link"] for each in offered} == {"North/Guard|Guard", "South/Guard|Guard"}


def test_completion_goes_by_any_word_of_any_name_and_its_link_leads_there(campaign, bo):
    fans, club = write(bo, "Friends of Café Noir"), write(bo, "The C# [Club]", aliases=["Café"])
    offered = bo.api.get(f"campaigns/{campaign.pk}/pages/complete/", {"q": "cafe"}).json()["results"]
    body = " ".join(f"[[{each['link']}]]" for each in offered)
    shown = bo.api.post(f"campaigns/{campaign.pk}/pages/preview/", {"body": body}).json()
    assert links(shown) == [club["id"], fans["id"]]


def test_a_thread_shows_on_its_people_until_it_is_settled(bo, cy):
    grub, _ = write(bo, "Mr Grub"), write(bo, "Mr Grub Junior")
    debt = write(bo, "We owe Mr Grub forty coins", kind="thread")
    oath = write(bo, "An oath", "Sworn to [[Mr Grub|him]]", kind="thread")
    write(bo, "Where is Mr Grub Junior?", kind="thread")
    assert [each["id"] for each in read(cy, grub)["threads"]] == [oath["id"], debt["id"]]
    settled = cy.api.post(f"pages/{debt['id']}/settle/", {"line": "Paid in buttons"}).json()
    assert (settled["settlement"], settled["settled_by"]) == ("Paid in buttons", cy.member.number)
    assert [each["id"] for each in read(cy, grub)["threads"]] == [oath["id"]]
    assert [each["id"] for each in listed(cy, open=False)] == [debt["id"]]
    again = [
        bo.api.post(f"pages/{each['id']}/settle/", {"line": "Fled"}).status_code for each in (debt, grub)
    ]
    assert again == [409, 422]
    assert bo.api.post(f"pages/{debt['id']}/reopen/").json()["settled_at"] is None


def test_an_archive_brings_back_pages_secrets_and_the_links_of_before_a_rename(campaign, ann):
    aldo = write(ann, "Aldo", "a" * 150_000)
    write(ann, "Plot", "[[Aldo]]", secret=True)
    change(ann, aldo, title="Sir Aldo")
    write(ann, "Aldo")
    archive = operators(campaign)
    moved = bring_in(ann, archive)
    reader = moved.members.get(number=1)
    assert [each["title"] for each in listed(ann)] == ["Sir Aldo", "Aldo"]
    ann.member.delete()
    moved.members.filter(pk=reader.pk).update(user=ann.user)
    ann.member = reader
    knight, plot, _ = listed(ann)
    assert (links(read(ann, plot)), len(read(ann, knight)["body"])) == ([knight["id"]], 150_000)


def test_the_book_has_pages_and_threads_as_text(ann):
    body = "# Rooms\n**Damp** [[Cellar|below]] %%rats%% <script>\n\n- Ale\n\n|Bed|Price|\n|-|-|\n|Straw|2|"
    write(ann, "Inn", body, kind="place", aliases=["Pub"])
    ann.api.post(f"pages/{write(ann, 'The bill', kind='thread')['id']}/settle/", {"line": "We ran"})
    assert download(ann, "book/markdown").decode().partition("## The world\n\n")[2].split("\n\n") == [
        "### Inn",
        "*Place, also called Pub*",
        "#### Rooms",
        "Damp below \\<script\\>",
        "- Ale",
        "| Bed | Price |\n| --- | ---: |\n| Straw | 2 |",
        '<a id="part-2"></a>',
        "## Threads",
        "### The bill",
        "*Settled thread*",
        "> We ran\n>\n> — Ann",
        "",
    ]
    assert "Damp below  &lt;script&gt;" in download(ann, "book/html").decode()


def test_the_administrator_mends_a_page_with_a_revision(bo, admin_client):
    inn, bar = write(bo, "Inn", "Rude"), write(bo, "Bar")
    path = f"/admin/world/page/{inn['id']}/change/"
    assert admin_client.post(path, {"title": "Inn", "body": "See [[Bar]]"}).status_code == 302
    assert [each["text"] for each in read(bo, bar)["mentions"]] == ["Inn"]
    assert len(bo.api.get("page-revisions/", {"page": inn["id"]}).json()["results"]) == 2
