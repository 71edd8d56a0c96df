"""The feed on real servers: waiting, several processes, and a restored backup."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest


@pytest.mark.long
def test_a_waiting_request_ends_with_the_first_change_that_i_may_see(server):
    ann, bo = (group := server.group("ann", "bo")).people
    changes = f"campaigns/{group.campaign}/changes/"
    cursor = bo.get(changes, wait=50)["cursor"]
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(bo.get, changes, after=cursor, wait=50)
        ann.post("pages/", campaign=group.campaign, title="The traitor", secret=True)
        assert bo.get(changes, after=cursor, wait=1) == {"results": [], "cursor": cursor}
        assert not poll.done()
        fact = ann.post("canon/", campaign=group.campaign, text="The floor is lava")
        assert poll.result()["results"] == [{"resource": "canon", "id": fact["id"], "deleted": False}]


@pytest.mark.long
def test_transactions_may_commit_in_any_order_and_in_any_process(scaled_server, servers, database_url):
    ann = (group := scaled_server.group("ann")).owner
    elsewhere, changes = ann.at(servers.beside(scaled_server).url), f"campaigns/{group.campaign}/changes/"
    early, late = (ann.post("canon/", campaign=group.campaign, text="Dry")["id"] for _ in range(2))
    cursor = ann.get(changes)["cursor"]
    with psycopg.connect(database_url) as slow, ThreadPoolExecutor(1) as pool:
        slow.execute("UPDATE characters_canonfact SET text = 'Wet' WHERE id = %s", [early])
        ann.patch(f"canon/{late}/", text="Damp")
        reply = elsewhere.get(changes, after=cursor)
        assert [each["id"] for each in reply["results"]] == [late]
        poll = pool.submit(ann.get, changes, after=reply["cursor"], wait=50)
        assert ann.get(changes, after=reply["cursor"], wait=1)["results"] == []
        slow.commit()
        assert [each["id"] for each in poll.result()["results"]] == [early]


@pytest.mark.long
def test_a_restore_ends_every_cursor_and_the_feed_works_after_it(own_server, tmp_path):
    ann = (group := own_server.group("ann")).owner
    changes = f"campaigns/{group.campaign}/changes/"
    cursor = ann.get(changes)["cursor"]
    own_server.run("backup", str(tmp_path / "backup.zip"))
    own_server.stop()
    own_server.run("restore", str(tmp_path / "backup.zip"), "--replace")
    own_server.start()
    ann = ann.at(own_server.url)
    assert ann.http.get(changes, params={"after": cursor}).status_code == 410
    cursor = ann.get(changes)["cursor"]
    fact = ann.post("canon/", campaign=group.campaign, text="We are back")
    assert [each["id"] for each in ann.get(changes, after=cursor)["results"]] == [fact["id"]]
