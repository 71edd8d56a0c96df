from functools import cached_property

from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from campaigns.models import Campaign, Member, Token, User
from campaigns.row_lookup import row_where

ROLES = {"ann": "owner", "bo": "player", "cy": "player", "di": "player", "sam": "spectator"}


def make_campaign(name="The Tuesday Cave"):
    campaign = Campaign.objects.create(name=name)
    users = [user_called(username) for username in ROLES]
    Member.objects.bulk_create(
        Member(campaign=campaign, user=user, number=number, name=user.name, role=ROLES[user.username])
        for number, user in enumerate(users, 1)
    )
    return campaign


def user_called(username):
    try:
        return row_where(User, username=username)
    except User.DoesNotExist:
        return User.objects.create(username=username, name=username.title())


class Api(APIClient):
    """Takes paths under /api/v1/ without the prefix."""

    def generic(self, method, path, *args, **kwargs):
        whole = path.startswith(("/", "http"))
        return super().generic(method, path if whole else f"/api/v1/{path}", *args, **kwargs)


class Person:
    """`api` calls with a token, and `site` is logged in with a cookie."""

    def __init__(self, username, campaign):
        self.user = user_called(username)
        try:
            self.member = row_where(Member, campaign=campaign.pk, user=self.user.pk)
            self.member.campaign = campaign
        except Member.DoesNotExist:
            self.member = None

    @cached_property
    def token(self):
        return Token.objects.create(user=self.user, name="tests", last_used=timezone.now())[1]

    @cached_property
    def api(self):
        return Api(HTTP_AUTHORIZATION=f"Bearer {self.token}")

    @cached_property
    def site(self):
        client = Client()
        client.force_login(self.user)
        return client
