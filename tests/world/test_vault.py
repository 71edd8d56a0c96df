"""Importing and exporting a vault through REST."""

import pytest
import yaml

from campaigns.world.models import Image, Page, Pin
from campaigns.world.services.vault import importing, planning
from tests.support.archives import census, download, unzipped, zipped
from tests.support.cast import Person, make_campaign
from tests.support.images import picture_file, upload
from tests.support.vaults import VAULT, import_vault, send_vault
from tests.support.world_pages import change, elements, found, links, listed, read, write


def page_at(path):
    return {"id": Page.objects.get(path=path).pk}


def changes(report):
    return {each["file"]: each["change"] for each in report["notes"]}


def pictures_in(page):
    return [each["src"] for tag, each in elements(page["html"]) if tag == "img"]


def test_a_vault_comes_in_as_its_preview_said_and_only_once(bo, sam):
    assert bo.token and sam.token
    before = census()
    preview = import_vault(bo, VAULT, "preview/")
    assert census() == before
    report = import_vault(bo, VAULT)
    assert report == preview
    assert (report["pages"], report["images"]) == (5, 2)
    left_out = {each["file"]: each["message"] for each in report["problems"]}
    assert left_out.keys() == {"Art/crest.svg", "Rules.pdf", ".obsidian/plugins/dataview/main.js"}
    assert "SVG" in left_out["Art/crest.svg"]

    aldo, portrait = read(sam, page_at("People/Aldo")), Image.objects.get(name="Art/aldo.jpg")
    assert links(aldo) == [page_at("Places/Mire")["id"], page_at("People/Zoë")["id"]]
    assert (aldo["picture"], pictures_in(aldo)) == (str(portrait.pk), [portrait.medium_url])
    assert Page.objects.get(path="Places/Mire").picture.name == "Art/mire.png"

    before = census()
    again = import_vault(bo, {f"Renamed/{name}": content for name, content in VAULT.items()})
    assert (set(changes(again).values()), again["new_images"], census()) == ({"unchanged"}, 0, before)


def test_importing_again_loses_nobodys_edit(bo, cy):
    import_vault(bo, dict.fromkeys(["Here.md", "There.md", "Both.md", "Moves.md"], "First"))
    for path in ("Here", "Both"):
        change(cy, page_at(path), body="Cy's", title=f"{path} renamed")
    report = import_vault(
        bo, {"Here.md": "First", "There.md": "Next", "Both.md": "Next", "A/Moves.md": "First"}
    )
    assert changes(report) == {"Here.md": "unchanged", "There.md": "updated", "A/Moves.md": "unchanged"}
    assert [each["file"] for each in report["problems"]] == ["Both.md"]
    assert "Somebody else" in import_vault(cy, {"There.md": "Cy's own"})["problems"][0]["message"]
    bodies = dict(Page.objects.values_list("path", "body"))
    assert bodies == {"Here": "Cy's", "There": "Next", "Both": "Cy's", "A/Moves": "First"}


def test_an_edit_during_the_import_is_kept_and_progress_is_told(bo, cy, monkeypatch):
    import_vault(bo, {"A.md": "First"})
    seen, real = [], importing.Draft

    def draft(page, **fields):
        seen.append(bo.api.get(f"campaigns/{bo.member.campaign_id}/pages/import/").json())
        change(cy, page_at("A"), body="Cy's")
        return real(page, **fields)

    monkeypatch.setattr(importing, "Draft", draft)
    monkeypatch.setattr(importing, "NOTES_AT_ONCE", 1)
    assert [each["file"] for each in import_vault(bo, {"B.md": "", "A.md": "Next"})["problems"]] == ["A.md"]
    assert Page.objects.get(path="A").body == "Cy's"
    assert seen == [{"done": 0, "total": 2}, {"done": 1, "total": 2}]


def test_a_picture_that_comes_later_finds_its_nearest_note(bo):
    notes = dict.fromkeys(["A/One.md", "B/Two.md"], "![](img/map.png)")
    import_vault(bo, notes)
    import_vault(bo, notes | {"A/img/map.png": picture_file("red"), "B/img/map.png": picture_file("blue")})
    shown = Page.objects.order_by("path").values_list("embeds__name", "picture__name")
    assert list(shown) == [("A/img/map.png",) * 2, ("B/img/map.png",) * 2]


def test_a_secret_vault_shows_to_nobody_else(ann, bo):
    import_vault(bo, {"Known.md": "![[mire.png]]", "Told.md": "First"})

    def anns_view():
        return listed(ann), ann.api.get("images/").json(), download(ann, "pages/export"), download(ann)

    before = anns_view()
    report = import_vault(bo, VAULT | {"Known.md": "![[mire.png]]", "Told.md": "Hush"}, "?secret=true")
    assert anns_view() == before
    assert (
        "could not be kept secret"
        in {each["file"]: each["message"] for each in report["problems"]}["Told.md"]
    )
    assert len(listed(bo)) == 7


def world_of(person):
    pages = Page.objects.filter(campaign=person.member.campaign_id).order_by("pk")
    titles = dict(pages.values_list("pk", "title"))
    fields = "title kind aliases body front_matter path secret settlement picture__name"
    drawn = [read(person, {"id": pk}) for pk in titles]
    return (
        list(pages.values_list(*fields.split())),
        [([titles.get(pk) for pk in links(each)], len(pictures_in(each))) for each in drawn],
        list(Pin.objects.filter(page__in=pages).values_list("page__title", "target__title", "x", "y")),
    )


def test_export_and_import_give_the_same_pages(bo):
    import_vault(bo, VAULT | {"Odd.md": "---\naliases: [A, '{{b}}']\n---\n"})
    letter = upload(bo, "a letter (1).png")
    odd = write(
        bo, "Who? Me: yes/no", f"---\n![Sealed]({letter['url']})\n---\n  ", aliases=["no"], secret=True
    )
    debt = write(bo, "con", "Owed to [[Aldo]] and [[Old name]]", kind="thread")
    bo.api.post(f"pages/{debt['id']}/settle/", {"line": "Paid: in buttons"})
    change(bo, write(bo, "Old name"), title="Empty")
    change(bo, page_at("People/Aldo"), title="Aldo the Bold")
    bo.api.post("pins/", {"page": page_at("Places/Mire")["id"], "target": odd["id"], "x": 0.25, "y": 1})
    ours, exported = world_of(bo), download(bo, "pages/export")

    files = unzipped(exported)
    assert {"People/Aldo the Bold.md", "Who Me yes no.md", "con_.md", "2/Empty.md", "Art/mire.png"} < set(
        files
    )
    _, front_matter, body = files["Who Me yes no.md"].decode().split("---\n", 2)
    assert yaml.safe_load(front_matter)["aliases"] == ["no"]
    assert "![Sealed](a%20letter%20%281%29.png#" in body

    elsewhere = Person("bo", make_campaign("Elsewhere"))
    assert import_vault(elsewhere, exported)["problems"] == []
    for person in (bo, elsewhere):
        report = import_vault(person, exported)
        assert (set(changes(report).values()), report["new_images"]) == ({"unchanged"}, 0)
        assert world_of(person) == ours


def test_a_page_goes_to_obsidian_and_comes_back_changed(bo, cy):
    page = write(cy, "Aldo", "Sour.")
    note = unzipped(download(bo, "pages/export"))["Aldo.md"]
    assert changes(import_vault(bo, {"People/Aldo.md": note + b" And tall."})) == {
        "People/Aldo.md": "updated"
    }
    assert read(cy, page)["body"] == "Sour. And tall."


def test_one_bad_note_or_picture_keeps_no_other_out(bo, settings):
    files = {
        "Long.md": "x" * 200_001,
        "Cut.png": picture_file()[:-25],
        "Fine.md": "",
        "Fine.png": picture_file(),
    }
    assert import_vault(bo, files, "preview/")["images"] == 1
    report = import_vault(bo, files)
    assert (report["pages"], report["images"]) == (1, 1)
    assert [
        "200,000" in each["message"] or "cut short" in each["message"] for each in report["problems"]
    ] == [True] * 2
    settings.WICKED_PICTURES_MB = 0
    assert "no room" in import_vault(bo, {"More.png": picture_file()})["problems"][0]["message"]


@pytest.mark.parametrize(
    ("data", "status"), [(zipped(VAULT)[:-30], 400), (zipped(VAULT), 409)], ids=["cut", "full"]
)
def test_a_refused_zip_changes_nothing(bo, monkeypatch, data, status):
    monkeypatch.setattr(planning, "MOST_PAGES", 4)
    reply = send_vault(bo, data)
    assert (reply.status_code, "Nothing was imported" in reply.json()["detail"]) == (status, True)
    assert not Page.objects.exists() and not Image.objects.exists()


def test_a_missing_picture_is_never_replaced_by_a_secret_namesake(ann, bo):
    villain = {"Villain.md": "---\nsecret: true\n---\n![](Villain/Untitled.png)"}
    picture = {"Villain/Untitled.png": picture_file()}
    import_vault(bo, {"Inn.md": "![](Inn/Untitled.png)"} | villain | picture)
    import_vault(bo, {"Yard.md": "![[Untitled.png]]"})
    assert (len(listed(ann)), ann.api.get("images/").json()["results"]) == (2, [])
    import_vault(bo, {"Poster.md": "![](../Villain/Untitled.png)"} | picture)
    assert len(pictures_in(read(ann, page_at("Poster")))) == 1


def test_the_report_says_what_a_property_called_secret_does(bo):
    report = import_vault(bo, {f"{said}.md": f"---\nsecret: {said}\n---\n" for said in ("cats", "no", "yes")})
    said = {each["file"]: each["message"] for each in report["remarks"]}
    assert said.keys() == {"cats.md", "yes.md"}
    assert "Everyone will read" in said["cats.md"] and "only you" in said["yes.md"]


def test_a_revealed_note_stays_so_in_an_export_until_it_is_marked_again(bo):
    import_vault(bo, {"Aldo.md": "---\nsecret: true\n---\nSour."})
    bo.api.post(f"pages/{page_at('Aldo')['id']}/reveal/")
    note = unzipped(download(bo, "pages/export"))["Aldo.md"]
    marked = note.replace(b"---\n", b"---\nsecret: true\n", 1)
    for saved, secret in ((note, False), (marked, True)):
        import_vault(elsewhere := Person("bo", make_campaign(str(secret))), {"Aldo.md": saved})
        assert Page.objects.get(campaign=elsewhere.member.campaign).secret == secret
    assert "Everyone can read" in import_vault(bo, {"Aldo.md": marked})["remarks"][0]["message"]


def test_a_copy_of_an_exported_note_is_a_page_of_its_own(bo):
    write(bo, "Aldo", "Sour.")
    note = unzipped(download(bo, "pages/export"))["Aldo.md"]
    for _ in range(2):
        import_vault(bo, {"Abe.md": note.replace(b"Sour", b"Sweet"), "Aldo.md": note})
        assert sorted(Page.objects.values_list("title", "body")) == [("Abe", "Sweet."), ("Aldo", "Sour.")]


def test_a_vault_comes_in_one_folder_at_a_time(bo):
    def folder(name, words):
        return {f"{name}/Index.md": f"{words} {name}", f"{name}/{name[0]}.md": "Text"}

    import_vault(bo, {"Art/map.png": picture_file()})
    for words in ("About", "More on"):
        for name in ("NPCs", "Waterdeep", "Baldur"):
            import_vault(bo, folder(name, f"![[Art/map.png]] {words}"))
    pages = Page.objects.filter(title="Index").order_by("pk")
    assert [(each.path, each.kind, each.body.split("] ")[1], each.embeds.count()) for each in pages] == [
        ("NPCs/Index", "person", "More on NPCs", 1),
        ("Index", "note", "More on Waterdeep", 1),
        ("Baldur/Index", "note", "More on Baldur", 1),
    ]


def test_notions_ids_are_left_out_of_titles_and_its_links_still_lead(bo):
    mark = "0123456789abcdef" * 2
    import_vault(bo, {f"Aldo {mark}.md": "Sour.[^1]\n\n[^1]: Ibid.", "Inn.md": f"[him](Aldo%20{mark}.md)"})
    aldo = read(bo, page_at(f"Aldo {mark}"))
    assert (aldo["title"], links(read(bo, page_at("Inn")))) == ("Aldo", [aldo["id"]])
    assert "[^1]: Ibid." in aldo["html"]


def test_the_values_of_properties_are_searched(bo):
    import_vault(bo, {"Aldo.md": "---\nmood: sour\n---\n"})
    assert [len(found(bo, word)) for word in ("sour", "mood")] == [1, 0]
