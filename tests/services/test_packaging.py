"""Installed copies, run from outside the checkout."""

import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.client import web_client
from tests.support.processes import program
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.long

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
AS_SHIPPED = {"PYTHONPATH": "", "WICKED_SETTINGS": ""}


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("git") / "wicked-table.git"
    run(program("git"), "init", "--quiet", "--bare", folder)
    git = [
        "git",
        "--git-dir",
        folder,
        "--work-tree",
        ROOT,
        "-c",
        "user.name=T",
        "-c",
        "user.email=t@localhost",
    ]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Now", cwd=ROOT)
    return folder


def install(source, folder):
    """Into a new environment that borrows this one's libraries, and returns its command."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    run(
        *PIP,
        "--python",
        folder / "bin/python",
        "install",
        *OFFLINE,
        "--ignore-installed",
        "--no-compile",
        source,
    )
    where = run(folder / "bin/python", "-c", "import campaigns; print(campaigns.__file__)", cwd=folder)
    assert Path(where.strip()).is_relative_to(folder)
    return [folder / "bin/wicked-table"]


def assert_it_serves(server):
    with web_client(server.url, follow_redirects=True) as http:
        assert "Wicked Table" in http.get("/").raise_for_status().text
        for folder in ROOT.glob("*/static"):
            file = next(path for path in folder.rglob("*") if path.is_file())
            assert http.get(f"/static/{file.relative_to(folder)}").content == file.read_bytes()
    group = server.group("ann")
    session = group.start("story", seats=[{"user": group.owner.username}] * 3)
    with web_client(server.url, cookies=group.owner.cookies()) as http:
        assert "The Tuesday Cave" in http.get(f"/sessions/{session}/").raise_for_status().text
    with group.owner.socket(session) as socket:
        offers = socket.next("update")["snapshot"]["offers"]
        assert socket.answer(next(each for each in offers if each["awaited"]))["type"] == "ack"


@pytest.mark.parametrize("kind", ["wheel", pytest.param("git URL", marks=pytest.mark.long)])
def test_an_install_serves_pages_static_files_and_a_socket(kind, repository, tmp_path, servers):
    source = f"git+{repository.as_uri()}"
    if kind == "wheel":
        run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT)
        [source] = tmp_path.glob("*.whl")
    command = install(source, tmp_path / "env")
    data = servers.data_dir()
    # The app names are common ones, and whatever is in the working directory must not hide them.
    (data.parent / "config.py").write_text("raise SystemExit('the wrong config')")
    assert_it_serves(servers.run(Server(data, command=command, **AS_SHIPPED)))


def test_run_py_goes_from_a_bare_clone_to_a_site_and_installs_only_once(repository, tmp_path, servers):
    run("git", "clone", "--quiet", repository, tmp_path / "clone")
    bare = [sys._base_executable, tmp_path / "clone/run.py"]
    assert "--public-url" in run(*bare, "serve", "--help")
    server = servers.run(Server(tmp_path / "data", command=bare, **AS_SHIPPED))
    assert_it_serves(server)
    assert "Installing" not in server.log
    assert run("git", "status", "--porcelain", cwd=tmp_path / "clone") == ""


def pins(name):
    found = [Requirement(line) for line in (ROOT / name).read_text().splitlines()]
    assert all(pin.url is None and str(pin.specifier).startswith("==") for pin in found)
    return {canonicalize_name(pin.name): str(pin.specifier)[2:] for pin in found}


def test_the_pins_satisfy_the_project_and_agree_with_each_other():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    to_run, to_develop = pins("requirements.txt"), pins("requirements-dev.txt")
    assert to_run.items() <= to_develop.items()
    for pinned, wanted in [
        (to_run, project["dependencies"]),
        (to_develop, project["optional-dependencies"]["dev"]),
    ]:
        for requirement in map(Requirement, wanted):
            assert pinned[canonicalize_name(requirement.name)] in requirement.specifier
