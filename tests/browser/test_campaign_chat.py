import pytest
from playwright.sync_api import expect

from tests.support.browser import looks_right

pytestmark = pytest.mark.long

OLD_TALK = """
member = Member.objects.get(campaign="CAMPAIGN", number=2)
ChatLine.objects.bulk_create(
    ChatLine(campaign=member.campaign, member=member, words=f"Excuse {n}." + " walrus" * (n == 9))
    for n in range(120)
)
"""


def test_the_chat_is_live_reaches_back_and_is_found_by_search(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    chat = f"/campaigns/{group.campaign}/chat/"
    server.shell(OLD_TALK.replace("CAMPAIGN", str(group.campaign)))
    ann.post("pages/", campaign=group.campaign, title="The Bishop")
    owner, phone = pages(ann, chat), pages(bo, chat, phone=True)
    expect(owner.get_by_text("Excuse 119.")).to_be_in_viewport()

    phone.get_by_label("Chat message").fill("The Bishop is <b>a goat</b>")
    phone.reload()
    phone.get_by_label("Chat message").press("Enter")
    expect(owner.get_by_text("is <b>a goat</b>")).to_be_in_viewport()
    expect(owner.get_by_role("log").get_by_role("link")).to_have_text("The Bishop")
    expect(phone.get_by_label("Chat message")).to_be_in_viewport()
    looks_right(owner, "campaign-chat")
    owner.get_by_role("button", name="Hide this message").last.click()
    expect(phone.get_by_text("Hidden by an owner")).to_be_visible()

    phone.get_by_role("button", name="Show earlier").click()
    expect(phone.get_by_text("Excuse 30.")).to_be_attached()
    owner.get_by_role("searchbox").fill("walrus")
    owner.keyboard.press("Enter")
    owner.locator('a[href*="?line="]').click()
    expect(owner.get_by_text("Excuse 9.")).to_be_in_viewport()
    owner.get_by_role("link", name="Back to the latest").click()
    expect(owner.get_by_text("Excuse 119.")).to_be_in_viewport()
