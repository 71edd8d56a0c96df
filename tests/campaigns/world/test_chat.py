import pytest

from campaigns.kernel import limits
from campaigns.models import ChatLine
from campaigns.world.pages.chat import LINES_AFTER
from tests.support.tables import Table


@pytest.fixture
def chat(campaign):
    return f"campaigns/{campaign.pk}/chat/"


def words(reply):
    return [line["words"] for line in reply.json()["results"]]


def test_it_is_kept_apart_from_a_sessions_chat_and_pages_back(chat, bo, sam):
    beside = f"sessions/{Table.start('pebbles', bo, 'steady').id}/chat/"
    aside = bo.api.post(beside, {"words": "Your move", "key": "k"}).json()
    first, again = (sam.api.post(chat, {"words": "Friday?", "key": "k"}).json() for _ in range(2))
    last = bo.api.post(chat, {"words": "Friday!", "key": "k"}).json()
    assert first == again and first.keys() == aside.keys()
    assert (words(bo.api.get(chat)), words(bo.api.get(beside))) == (["Friday!", "Friday?"], ["Your move"])
    assert words(bo.api.get(bo.api.get(f"{chat}?limit=1").json()["next"].split("/v1/")[1])) == ["Friday?"]
    assert words(bo.api.get(f"{chat}?before={last['id']}")) == ["Friday?"]
    assert bo.api.get(f"{chat}{aside['id']}/").status_code == 404
    refused = [bo.api.post(chat, {"words": each}).json()["code"] for each in (" ", "a" * (limits.TEXT + 1))]
    assert refused == ["blank", "too_long"]


def test_a_hidden_line_leaves_the_list_and_the_front_page(chat, campaign, ann, bo):
    line = bo.api.post(chat, {"words": "Ann cheats"}).json()
    assert "Ann cheats" in bo.site.get(campaign.get_absolute_url()).text
    assert ann.api.patch(f"{chat}{line['id']}/", {"hidden": True}).json()["hidden"]
    assert "Ann cheats" not in bo.api.get(chat).text + bo.site.get(campaign.get_absolute_url()).text


def test_a_link_to_an_old_line_opens_on_what_was_said_round_it(chat, campaign, bo):
    lines = [ChatLine(campaign=campaign, member=bo.member, words="Hm") for _ in range(LINES_AFTER + 2)]
    first, second, *_, last = ChatLine.objects.bulk_create(lines)
    opened = [bo.site.get(f"/{chat}?line={each.pk}").context["chat"]["before"] for each in (first, second)]
    assert opened == [last.pk, None]
