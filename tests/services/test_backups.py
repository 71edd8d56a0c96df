import json
import os
import shutil
import signal
import subprocess
import zipfile

import pytest
from django.core.management import CommandError

from config.cli.backups import _unpack
from tests.support.client import command_for, web_client
from tests.support.images import opened, picture_file
from tests.support.processes import wait_for
from tests.support.server import COMMAND, DATABASE, Server, environment, refusal, wicked_table

pytestmark = pytest.mark.long


def after(steps):
    return lambda snapshot: snapshot["seq"] >= steps


def contents(server):
    rows = json.loads(server.run("manage", "dumpdata", "--all").stdout)
    # Each start makes a new link for the administrator, and writing a row gives the feed a new random mark.
    rows = [row for row in rows if row["model"] not in ("campaigns.secretlink", "changes.writemark")]
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def test_a_running_site_is_backed_up_and_restored_elsewhere_with_its_logins(server, servers, tmp_path):
    group = server.group("ann", "bo", "cy")
    session = group.start("story", "post")
    before = group.play(session, until=after(8))
    cookies = group.owner.cookies()
    assert server.run("backup", tmp_path / "site.zip").stdout.strip() == str(tmp_path / "site.zip")
    assert (tmp_path / "site.zip").stat().st_mode & 0o077 == 0
    group.play(session, until=after(10))

    wicked_table(tmp_path / "new", "restore", tmp_path / "site.zip")
    assert (tmp_path / "new" / DATABASE).stat().st_mode & 0o077 == 0
    assert "There is no folder" in refusal(server.run("backup", f"{tmp_path}/unmounted/", check=False))
    restored = servers(data_dir=tmp_path / "new")
    assert group.owner.at(restored.url).snapshot(session) == before
    with web_client(restored.url, cookies=cookies) as http:
        assert http.get("/api/v1/me/").json()["username"] == group.owner.username


def test_a_site_moves_to_postgresql_plays_on_and_moves_back(own_server, servers, postgres, redis, tmp_path):
    group = own_server.group("ann", "bo", "cy")
    scored = group.start("story")
    group.play(scored, until=after(40))
    group.owner.post(f"sessions/{scored}/end/")
    group.play(scored, until=lambda snapshot: snapshot["result"])
    games = [group.start(game, "post") for game in ("story", "board", "combat")]
    snapshots = [group.play(session, until=after(12)) for session in games]
    pebbles = group.start("pebbles")
    command = command_for(group.owner.offer(pebbles, "boast"), {"text": "Пещера <b>🐐</b>"})
    seq = group.owner.post(f"sessions/{pebbles}/commands/", command)["seq"]
    picture = group.owner.http.post(f"campaigns/{group.campaign}/images/", content=picture_file()).json()
    pixels = group.owner.http.get(f"images/{picture['id']}/full/").content
    own_server.stop()
    original = contents(own_server)
    backup = own_server.run("backup").stdout.strip()

    moved = Server(tmp_path / "moved", DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    moved.run("restore", backup)
    assert contents(moved) == original
    assert not (moved.data_dir / DATABASE).exists()
    worker = servers.worker(servers.run(moved))
    group.people = [person.at(moved.url) for person in group.people]
    group.owner = group.people[0]
    assert [group.owner.snapshot(session) for session in games] == snapshots
    assert group.owner.post(f"sessions/{pebbles}/commands/", command)["seq"] == seq
    assert opened(pixels).size == (12, 8)
    assert group.owner.http.get(f"images/{picture['id']}/full/").content == pixels
    group.join("di")
    for session in games:
        group.play(session, until=after(20))
    group.play(pebbles, until=lambda snapshot: snapshot["result"])

    moved.stop()
    assert "The site is running" in refusal(moved.run("restore", backup, "--replace", check=False))
    worker.stop()
    back = Server(tmp_path / "back")
    back.run("restore", moved.run("backup").stdout.strip())
    assert contents(back) == contents(moved)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_restore_replaces_data_only_when_told_to_and_keeps_a_copy(kind, servers, request):
    variables = {"DATABASE_URL": request.getfixturevalue("database_url")} if kind == "postgresql" else {}
    server = servers(**variables)
    server.account("ann")
    backup = server.run("backup").stdout.strip()
    server.account("bo")
    names = "SELECT username FROM campaigns_user ORDER BY username"
    assert "The site is running" in refusal(server.run("restore", backup, "--replace", check=False))
    server.kill()
    assert "--replace" in refusal(server.run("restore", backup, check=False))
    assert "exists already" in refusal(server.run("backup", backup, check=False))
    server.run("restore", backup, "--replace")
    assert server.sql(names) == [("ann",)]
    [copy] = (server.data_dir / "backups").glob("before-restore-*")
    server.run("restore", copy, "--replace")
    assert server.sql(names) == [("ann",), ("bo",)]


def test_a_restore_mends_a_database_that_cannot_be_opened(servers, migrated_database):
    server = Server(servers.data_dir())
    (server.data_dir / DATABASE).write_bytes(b"rubble" * 1000)
    assert "cannot be used" in refusal(server.run("serve", check=False))
    server.run("restore", migrated_database, "--replace")
    assert server.sql("SELECT count(*) FROM campaigns_user") == [(0,)]


def test_a_damaged_database_makes_no_backup_and_leaves_the_good_ones(own_server):
    group = own_server.group("ann", "bo")
    group.play(group.start("pebbles"), until=after(3))
    good = own_server.run("backup").stdout.strip()
    own_server.stop()
    own_server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = own_server.sql("SELECT rootpage FROM sqlite_master WHERE name = 'campaigns_step'")
    [(size,)] = own_server.sql("PRAGMA page_size")
    with (own_server.data_dir / DATABASE).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    assert "damaged, so no backup was made" in refusal(own_server.run("backup", check=False))
    assert [str(each) for each in (own_server.data_dir / "backups").iterdir()] == [good]
    own_server.run("restore", good, "--replace")
    own_server.run("backup")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=lambda stop: stop.name)
def test_a_backup_that_is_stopped_leaves_no_hidden_copy(stop, servers, tmp_path):
    site = Server(servers.data_dir())
    # Enough that the backup is still at work when the signal comes.
    site.sql("CREATE TABLE ballast AS SELECT randomblob(60000000)")
    with subprocess.Popen([*COMMAND, "backup", tmp_path], env=environment(site.data_dir)) as backup:
        wait_for(lambda: [*tmp_path.glob(f"*/{DATABASE}")], "the database to be copied")
        backup.send_signal(stop)
    assert backup.returncode != 0
    left = [name.startswith("unfinished-backup-") for name in os.listdir(tmp_path)]
    assert left == ([True] if stop == signal.SIGKILL else [])
    site.sql("DROP TABLE ballast")
    made = site.run("backup", tmp_path).stdout.strip()
    assert [str(each) for each in tmp_path.iterdir()] == [made]


def test_a_file_that_is_no_backup_is_refused_with_the_cause(tmp_path, migrated_database):
    def cause(name):
        scratch = tmp_path / f"for {name}"
        scratch.mkdir()
        with pytest.raises(CommandError) as raised:
            _unpack(tmp_path / name, scratch)
        return str(raised.value)

    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("manifest.json", "{}")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "export.zip").read_bytes()[:40])
    (tmp_path / "cut.sqlite3").write_bytes(migrated_database.read_bytes()[:50_000])
    (tmp_path / "empty").touch()
    assert "no file" in cause("missing.zip")
    assert "use `import`" in cause("export.zip")
    assert all("damaged" in cause(name) for name in ("cut.zip", "cut.sqlite3", "empty"))


def test_a_backup_that_was_unzipped_or_zipped_again_in_a_folder_is_still_read(tmp_path, migrated_database):
    (folder := tmp_path / "backup (1)").mkdir()
    shutil.copy(migrated_database, folder / DATABASE)
    (folder / "secret-key").write_text("k" * 50)
    again = shutil.make_archive(str(tmp_path / "again"), "zip", tmp_path, folder.name)
    for number, source in enumerate([folder, tmp_path / again]):
        (scratch := tmp_path / str(number)).mkdir()
        assert _unpack(source, scratch).exists()
        assert (scratch / "secret-key").read_text() == "k" * 50
