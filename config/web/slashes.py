"""Sends an address that lacks its last slash on to the one that has it."""

from http import HTTPStatus

from django.http import HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class SameMethodRedirect(HttpResponsePermanentRedirect):
    status_code = HTTPStatus.PERMANENT_REDIRECT


class AddSlash(CommonMiddleware):
    """After Django's usual 301, clients would repeat a POST as a GET and take the list for a success."""

    response_redirect_class = SameMethodRedirect
