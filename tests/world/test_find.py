from campaigns.chronicle.services import recaps, search
from campaigns.house_rules.services import rules
from campaigns.world.services import pages
from characters.models import CanonFact, Npc
from decks.models import Card
from tests.support.rows import bulk_session
from tests.support.world_pages import found, write


def marked(hit):
    return "".join(f"[{each['text']}]" if each["match"] else each["text"] for each in hit["snippet"])


def test_one_search_finds_things_before_lines_and_the_released_one_only_its_own_kinds(campaign, ann):
    session = bulk_session(campaign, "Grub looms")
    recaps.write_recap(ann.member, session, "We met Grub")
    rules.propose_rule(ann.member, "Nobody feeds Grub")
    Card.objects.create(campaign=campaign, name="Ladle", description="Grüb's own")
    CanonFact.objects.create(campaign=campaign, text="Grub cannot swim")
    Npc.objects.create(campaign=campaign, name="Grub", about="A toll keeper")
    for words, hidden in (("Grub again?", False), ("Rude Grub", True)):
        session.chat.create(member=ann.member, words=words, hidden=hidden)
    write(ann, "We owe Grub", kind="thread")
    write(ann, "Bridge", "Planks. " * 2000 + "Kept by **Grub**.")
    write(ann, "Aside", "%%Grub%%")
    hits = found(ann, "grub")
    kinds = ["NPC", "Note", "Open thread", "Canon", "Card", "House rule", "Recap", "In play", "Chat"]
    assert [each["label"] for each in hits] == kinds
    assert hits[0]["picture"] == Npc.objects.get().portrait
    assert marked(hits[1]).endswith("Planks. Kept by [Grub].")
    assert [marked(each) for each in found(ann, "toll keep")] == ["A [toll] [keeper]"]
    released = ann.api.get(f"campaigns/{campaign.pk}/search/", {"q": "grub"}).json()["results"]
    assert [each["kind"] for each in released] == ["house_rule", "recap", "line"]
    assert ann.api.get(f"campaigns/{campaign.pk}/find/", {"q": "grub", "kind": "spell"}).status_code == 400


def test_the_page_of_that_name_leads_and_paging_has_no_gap_or_repeat(campaign, bo, cy):
    titles = ["Moss", *(f"Moss bank {number}" for number in range(30))]
    pages.write_drafts(bo.member, [pages.Draft(None, title=each) for each in titles])
    pages.write_drafts(cy.member, [pages.Draft(None, title="Moss", secret=True)] * 25)
    bulk_session(campaign, "moss")
    *things, line = found(bo, "moss")
    assert (things[0]["title"], line["kind"]) == ("Moss", "line")
    assert sorted(each["title"] for each in things) == sorted(titles)
    assert [(each.kind, len(each.hits), each.more) for each in search.overview(bo.member, "moss")] == [
        ("page", 5, True),
        ("line", 1, False),
    ]
