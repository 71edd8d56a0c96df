"""Stands in for the write path's hooks until there are sockets and seats to tell."""

from campaigns.models import Member


def access_changed(user_id: int) -> None: ...


def member_left(member: Member) -> None: ...
