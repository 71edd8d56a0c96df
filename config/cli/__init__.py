"""The `wicked-table` command. Each flag becomes its WICKED_* variable, which the settings read."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module, metadata
from pathlib import Path

SIMULATORS = {
    "board": "boards.simulate",
    "combat": "decks.simulate",
    "expedition": "decks.expedition.simulate",
}
HANDED_ON = {"export": "export_campaign", "import": "import_campaign"}
DATA_DIR = ("--data-dir", "D", "the folder for the database, the secret key and backups")


def parser() -> ArgumentParser:
    whole = ArgumentParser(
        prog="wicked-table", description="A table for a group of friends: four games, live or by post."
    )
    whole.add_argument("--version", action="version", version=f"Wicked Table {_version()}")
    commands = whole.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *, own_help: bool = True) -> ArgumentParser:
        one = commands.add_parser(
            name, help=purpose, description=purpose, add_help=own_help, allow_abbrev=False
        )
        _flag(one, *DATA_DIR)
        return one

    serve = command("serve", "migrate the database and serve the site")
    _flag(serve, "--host", "H", "the address to listen on; 127.0.0.1 by default")
    _flag(serve, "--port", "N", "the port to listen on; 8000 by default, and 0 for any free one")
    _flag(serve, "--public-url", "U", "the address that players type, such as https://table.example.org")
    _flag(serve, "--processes", "N", "how many web processes; more than one needs REDIS_URL")
    serve.add_argument(
        "--demo",
        dest="WICKED_DEMO",
        action="store_const",
        const="on",
        help="add a campaign to look round (WICKED_DEMO)",
    )
    worker = command("worker", "run a Celery worker and beat; needs REDIS_URL")
    _flag(worker, "--public-url", "U", "the address that players type, for links in mail")
    _flag(worker, "--concurrency", "N", "how many tasks at once; 2 by default")
    backup = command("backup", "write the whole site to one file, while it runs")
    backup.add_argument("file", nargs="?", help="a new file or a folder; by default, the data's backups/")
    restore = command("restore", "load a backup into SQLite or PostgreSQL; stop the site first")
    restore.add_argument("file", type=Path)
    restore.add_argument(
        "--replace", action="store_true", help="replace a site that has data, keeping a copy"
    )
    command("export", "write one campaign to a zip", own_help=False)
    command("import", "read a campaign from a zip", own_help=False)
    command("manage", "run any Django command", own_help=False)
    simulate = commands.add_parser("simulate", help="play bots against each other", add_help=False)
    simulate.add_argument("game", nargs="?", choices=SIMULATORS)
    return whole


def _version() -> str:
    try:
        return metadata.version("wicked-table")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _flag(command: ArgumentParser, flag: str, value: str, purpose: str) -> None:
    variable = "WICKED_" + flag.removeprefix("--").replace("-", "_").upper()
    command.add_argument(flag, dest=variable, metavar=value, help=f"{purpose} ({variable})")


def main(argv: Sequence[str] | None = None) -> None:
    whole = parser()
    given, rest = whole.parse_known_args(argv)
    if given.command == "simulate":
        if given.game is None:
            whole.error(f"say which game to simulate: {' or '.join(SIMULATORS)}. Each has its own --help.")
        sys.exit(import_module(SIMULATORS[given.game]).main(rest))
    if rest and given.command not in ("manage", *HANDED_ON):
        whole.error(f"unrecognized arguments: {' '.join(rest)}")
    os.environ.update({k: v for k, v in vars(given).items() if k.startswith("WICKED_") and v is not None})
    # DJANGO_SETTINGS_MODULE may be left over from some other project in the operator's shell.
    os.environ["DJANGO_SETTINGS_MODULE"] = os.environ.get("WICKED_SETTINGS") or "config.settings"

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError

    try:
        _run(given, rest)
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"wicked-table: {error}")
    except DatabaseError as error:
        sys.exit(f"wicked-table: The database cannot be used: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(given: Namespace, rest: list[str]) -> None:
    if given.command == "serve":
        from config.cli.serve import serve

        return serve()

    import django
    from django.core.management import execute_from_command_line

    django.setup()
    if given.command == "worker":
        from config.cli.worker import work

        return work()
    if given.command in ("backup", "restore"):
        from config.cli.backups import back_up, restore

        if given.command == "restore":
            return restore(given.file, replace=given.replace)
        return print(back_up(given.file))
    if given.command in HANDED_ON:
        return _hand_on(given.command, rest)
    return execute_from_command_line(["wicked-table manage", *rest])


def _hand_on(name: str, rest: list[str]) -> None:
    """To a Django command, whose help and errors then read as those of the other commands do."""
    from django.core.management import call_command, load_command_class

    from config.cli.schema import bring_up_to_date

    command = load_command_class("campaigns.archive", HANDED_ON[name])
    own = ArgumentParser(prog=f"wicked-table {name}", description=command.help)
    command.add_arguments(own)  # type: ignore[arg-type]
    _flag(own, *DATA_DIR)
    own.parse_known_args(rest)
    bring_up_to_date()
    call_command(command, *rest)
