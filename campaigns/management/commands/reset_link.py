from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.kernel import Refusal
from campaigns.kernel.names import name_key
from campaigns.models import User
from campaigns.people.services.logins import reset_link


class Command(BaseCommand):
    help = "Print a link with which someone can choose a new password. It works once, for three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.called(username)
        if user is None:
            key, everyone = name_key(username), User.objects.values_list("username", "name").order_by("pk")
            named = [each for each, name in everyone if key and key in (name_key(each), name_key(name))]
            hint = f" Accounts that go by that name: {', '.join(named)}." if named else ""
            raise CommandError(f"Nobody has the username {username!r}.{hint}")
        try:
            self.stdout.write(reset_link(user))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
