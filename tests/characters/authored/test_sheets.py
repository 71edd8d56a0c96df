from characters.models import Character, Npc
from characters.rules.setup import StoryOptions
from characters.services.aftermath import CharacterAftermath, NpcAftermath, Worsening, apply_aftermath
from characters.services.making import roll_character
from characters.services.sheets import find_character, sheet_of, story_setup


def sheet(character):
    return sheet_of(Character.objects.get(pk=character.pk))


def test_a_new_campaign_can_play_in_the_cave_with_no_setting_up(campaign, ann):
    setup = story_setup(campaign, [roll_character(ann.member)], options=StoryOptions(), pace="live")
    assert [each.name for each in setup.inabilities] == ["Flabby", "Clumsy", "Yucky", "Silly", "Squeamish"]
    assert {npc.name: list(npc.ranks.values()) for npc in setup.cast} == {
        "Keeton": [2, 4, 3, 1, 5],
        "King": [4, 2, 1, 5, 3],
        "Merman Philosopher": [5, 2, 4, 3, 1],
    }
    assert len(setup.places) == 25
    assert sorted(setup.sheets[0].ranks.values()) == [1, 2, 3, 4, 5]
    assert [each.source for each in setup.sheets[0].drawbacks] == ["race", "class", "own"]


def test_a_character_keeps_its_total_its_level_downs_and_seven_credit_at_most(eugene, session):
    down = Worsening(inability="clumsy", drawback="Two left hands", word="tectonically")
    apply_aftermath(session, [CharacterAftermath(key=eugene.key, earned=16, unspent=9, level_downs=(down,))])
    after = sheet(eugene)
    assert (after.ranks["clumsy"], after.rank_words, after.credit) == (6, {"clumsy": "tectonically"}, 7)
    assert (after.drawbacks[-1].text, after.drawbacks[-1].source) == ("Two left hands", "level_down")
    apply_aftermath(session, [CharacterAftermath(key=eugene.key, earned=3, unspent=3)])
    eugene.refresh_from_db()
    assert (eugene.thingies, eugene.credit, eugene.sessions_played) == (19, 3, 2)


def test_only_a_newcomer_to_an_older_campaign_starts_with_credit(eugene, session, bo, cy):
    newcomer = roll_character(cy.member)
    assert sheet(newcomer).credit == 0
    apply_aftermath(session, [CharacterAftermath(key=eugene.key, earned=2, unspent=2)])
    assert sheet(newcomer).credit == 7
    assert sheet(roll_character(bo.member)).credit == 0


def test_summoned_npcs_join_the_cast_and_gather_drawbacks(eugene, session, cy):
    king = Npc.objects.get(name="King")
    known = king.drawbacks.get().text
    moth = NpcAftermath(key="m", name="A moth", ranks={"silly": 2}, drawbacks=("Bitter",), summoner=cy.member)
    again = NpcAftermath(key=king.key, name="King", ranks={"silly": 1}, drawbacks=(known, "Abdicates"))
    apply_aftermath(session, [], [moth, again])
    king.refresh_from_db()
    assert ([each.text for each in king.drawbacks.all()], king.ranks["silly"]) == ([known, "Abdicates"], 5)
    made = Npc.objects.get(key="m")
    assert (made.author, made.session, made.ranks) == (cy.member, session, {"silly": 2})


def test_a_character_is_found_by_key_or_id(campaign, eugene):
    assert find_character(campaign, eugene.key) == find_character(campaign, eugene.pk) == eugene
    assert [find_character(campaign, each) for each in ("9" * 40, "\0", None, "²")] == [None] * 4
