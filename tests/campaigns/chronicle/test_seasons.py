from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.chronicle.services import public_links
from campaigns.chronicle.services.champions import Score, honours_of, leaders
from campaigns.models import Due, Result
from campaigns.post.models import Series
from campaigns.post.services import evenings
from tests.support.archives import bring_in, download
from tests.support.rows import bulk_session
from tests.support.tables import Table

ANN, BO = 1, 2


@pytest.mark.parametrize(
    ("results", "in_one_game", "overall"),
    [
        ([(ANN, True, 1), (BO, False, 9)], [ANN], [ANN]),
        ([(ANN, True, 3), (BO, True, 3)], [ANN, BO], [ANN, BO]),
        ([(ANN, True, 3), (BO, True, 2), (BO, False, 2)], [BO], [ANN, BO]),
        ([(ANN, False, 3), (BO, False, 0)], [], []),
    ],
)
def test_wins_come_first_and_a_tie_is_shared(results, in_one_game, overall):
    scores = [Score(1, member, won, points, "story", None, 0) for member, won, points in results]
    found = [[each.last_win.member for each in leaders(scores, by_points)] for by_points in (True, False)]
    assert found == [in_one_game, overall]


@pytest.fixture
def win(campaign):
    def score(person, session=None, **more):
        session = session or bulk_session(campaign)
        result = Result.objects.create(session=session, seq=1, created_at=timezone.now(), **more)
        result.placings.create(seat=0, member=person.member, score=3, won=True)

    return score


@pytest.fixture
def close(campaign, ann):
    return lambda name: ann.api.post("seasons/", {"campaign": campaign.pk, "name": name}).json()


@pytest.fixture
def wins(campaign, ann):
    def of(**query):
        games = ann.api.get(f"campaigns/{campaign.pk}/chronicle/standings/", query).json()["results"]
        return {each["name"]: each["wins"][-1] for game in games for each in game["players"]}

    return of


def test_a_session_counts_once_in_the_season_in_which_it_is_scored(campaign, ann, bo, win, close, wins):
    spanning = bulk_session(campaign)
    win(ann)
    child = bulk_session(campaign)
    campaign.sessions.filter(pk=child.pk).update(parent=spanning, child_number=1)
    win(bo, child)
    winter = close("Winter")
    assert ([each["name"] for each in winter["champions"]], winter["sessions"]) == (["Ann"], 1)
    win(bo, called_off=True)
    assert close("Nothing")["code"] == "empty_season"
    win(bo, spanning)
    assert (wins(season=winter["id"]), wins(season="current")) == ({"Ann": 1}, {"Bo": 1})
    assert wins() == {"Ann": 1, "Bo": 1}


def test_only_the_latest_season_can_be_reopened(campaign, ann, bo, win, close, wins):
    win(ann)
    winter = close("Winter")
    win(bo)
    page = ann.site.post(f"/campaigns/{campaign.pk}/chronicle/standings/", {"name": "Sprnig"}).url
    assert "Spring" in ann.site.post(page, {"name": "Spring"}, follow=True).text
    win(bo)
    assert ann.api.delete(f"seasons/{winter['id']}/").json()["code"] == "season_not_latest"
    ann.site.post(page, {"do": "reopen"})
    assert (wins(season="current"), ann.site.get(page).status_code) == ({"Bo": 2}, 404)


def test_the_champions_are_in_the_book_and_under_the_public_link(ann, bo, win, close):
    win(bo)
    winter = close("The Damp Winter")
    assert "| All games | Bo | 1 |" in download(bo, "book/markdown").decode()
    shared = f"{public_links.publish(ann.member).get_absolute_url()}standings/?season={winter['id']}"
    page = Client().get(shared).text
    assert "The Damp Winter" in page and "Reopen" not in page


def test_seasons_weekly_evenings_and_chat_come_through_an_archive(campaign, ann, bo, olga):
    for _ in range(2):
        Table.start("pebbles", ann, bo).play()
        ann.api.post("seasons/", {"campaign": campaign.pk, "name": "Winter"})
    evenings.plan(bo.member, True, "Asia/Tokyo", starts_at=timezone.now() + timedelta(days=3))
    for words, hidden in (("Friday?", False), ("Ann cheats", True)):
        campaign.chat.create(member=bo.member, words=words, hidden=hidden)

    copy = bring_in(olga, download(bo))
    ours, theirs = ([each[1:] for each in honours_of(one.pk)] for one in (campaign, copy))
    assert ours == theirs and len(ours) == 2
    series = Series.objects.get(campaign=copy)
    assert [*series.evenings.values_list("starts_at")] == [*campaign.evenings.values_list("starts_at")]
    assert Due.objects.filter(kind="post.keep_weekly", name=series.pk).exists()
    said, hidden = copy.chat.order_by("pk")
    assert said.words == "Friday?" and "cheats" not in hidden.words
