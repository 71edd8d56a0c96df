"""A proper request for every operation, made from the permission matrix's declarations."""

import re
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import transaction
from drf_spectacular.generators import EndpointEnumerator
from rest_framework.utils.encoders import JSONEncoder

from campaigns import outbound
from tests.permissions.declaring import ACCOUNT, ANYONE, OWNER, PLAYER, World, session
from tests.permissions.trials import FILES, Trial, url_list
from tests.support.cast import Api
from tests.support.contract import operations

ROUTES = {name: route for file in FILES.values() for name, route in file.items()}
UNDESCRIBED = {"api:schema", "api:docs"}


class Call(NamedTuple):
    name: str
    method: str
    template: str
    url: str
    body: Any
    client: Api
    operation: dict

    @property
    def id(self):
        return self.operation["operationId"]

    @property
    def path_values(self):
        parts = zip(self.template.split("/"), self.url.partition("?")[0].split("/"), strict=True)
        return {part.strip("{}"): value for part, value in parts if part.startswith("{")}

    def send(self):
        if isinstance(self.body, bytes):
            content, kind = self.body, "application/octet-stream"
        else:
            content = JSONEncoder().encode(self.body) if "requestBody" in self.operation else ""
            kind = "application/json"
        with rolled_back():
            return self.client.generic(self.method, self.url, content, kind)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def never_call_out(monkeypatch):
    """No name is looked up and no connection made, whatever address a request holds."""

    def unreachable(*args, **kwargs):
        raise outbound.Unreachable("Tests call nobody.")

    monkeypatch.setattr(outbound, "resolver", lambda host: ["127.0.0.1"])
    monkeypatch.setattr("socket.getaddrinfo", unreachable)
    monkeypatch.setattr("socket.socket.connect", unreachable)


def real_world():
    """The matrix's world, with a real game for its session."""
    world = World()
    world.samples[session] = world.start("story")
    return world


def templates():
    """The file's path for each view."""
    found = EndpointEnumerator().get_api_endpoints()
    return {view: re.sub(r"{pk}", "{id}", path) for path, _, _, view in found}


def every_call(world):
    paths, described = templates(), operations()
    callers = {ANYONE: Api(), PLAYER: world.bo.api, OWNER: world.ann.api, ACCOUNT: world.bo.api}
    for name, view, takes in list(url_list()):
        if name.startswith("api:") and name not in UNDESCRIBED:
            trial = Trial(world, name, ROUTES[name], takes)
            for method, least in ROUTES[name].methods.items():
                client = trial.callers[least] if trial.route.private and least != ACCOUNT else None
                client = client or callers.get(least, world.bo.api)
                operation = described[method, paths[view]]
                yield Call(name, method, paths[view], trial.url, trial.body, client, operation)
