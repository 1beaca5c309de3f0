from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.urls import reverse

from tracker.services import sign_in


class Command(BaseCommand):
    help = "Print a sign-in link that works once, for use with runserver."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", nargs="?", default="http://127.0.0.1:8000")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        self.stdout.write(address + reverse("sign_in", args=[sign_in.new_token(sign_in.laptop_user())]))
