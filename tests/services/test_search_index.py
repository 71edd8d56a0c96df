"""A start leaves the search index whole, whatever state it finds."""

import pytest

from tests.support.searching import words_found


def test_the_next_start_finishes_one_that_was_killed_after_its_last_migration(own_server):
    group = own_server.group("ann")
    own_server.kill()
    for (name,) in own_server.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        own_server.sql(f"DROP TRIGGER {name}")
    own_server.sql("DROP TABLE campaigns_text_search")
    own_server.sql("DELETE FROM auth_permission")
    own_server.start()
    group.owner.post("house-rules/", {"campaign": group.campaign, "words": "No marmalade"})
    assert words_found(group.owner, group.campaign, "marmalade") == {"marmalade"}
    assert own_server.sql("SELECT 1 FROM auth_permission WHERE codename = 'change_campaign'") == [(1,)]


@pytest.mark.long
def test_postgresql_trades_its_released_index_for_the_new_one(scaled_server):
    server, group = scaled_server, scaled_server.group("ann")
    group.owner.post("house-rules/", {"campaign": group.campaign, "words": "Кто НАШЁЛ, тот и ест"})
    server.stop()
    server.run("manage", "migrate", "chronicle", "0002")
    server.sql(
        "UPDATE house_rules_houserule SET search_terms = ''; DROP INDEX house_rules_houserule_terms; "
        "CREATE TEXT SEARCH CONFIGURATION chronicle (COPY = english); CREATE INDEX "
        "house_rules_houserule_search ON house_rules_houserule USING gin (to_tsvector('chronicle', words))"
    )
    server.start()
    assert words_found(group.owner, group.campaign, "нашел") == {"НАШЁЛ"}
    gin = "SELECT indexname FROM pg_indexes WHERE tablename = 'house_rules_houserule' AND indexdef ~ ' gin '"
    assert server.sql(gin) == [("house_rules_houserule_terms",)]
