"""No route can do without the guards against a second submit and a stale save."""

import json
import re
import secrets

import pytest
from django import forms
from django.contrib import admin
from django.urls import reverse
from django.utils.datastructures import MultiValueDict
from drf_spectacular.generators import SchemaGenerator
from rest_framework import serializers

from campaigns.safe_writes.models import StoredReply
from campaigns.web.edit_forms import EditForm
from campaigns.web.serializers import BoundedDict, BoundedList
from tests.permissions.declaring import ANYONE, OWNER, World
from tests.permissions.trials import FILES, Trial, trials_of, undone, url_list, writes
from tests.support.html_forms import form_with, forms_in

RANDOM = re.compile(r"(?<![\w-])(?![0-9a-f-]{36})[\w-]{24,}")
NOT_EDITS = {
    "account_login",
    "account_set_password",
    "account_signup",
    "join",
    "connect",
    "authorize",
    "AbsenceForm",
}
"""Pages and forms whose fields start out filled in with a suggestion, and not with something stored."""


def caller(trial, method):
    return trial.callers[trial.route.methods[method]]


def repeat_faults(trial):
    client, key = caller(trial, "POST"), secrets.token_hex(32)

    def send():
        with writes() as wrote:
            if trial.is_api:
                return client.post(trial.url, trial.body, headers={"Idempotency-Key": key}), wrote
            return client.post(trial.url, {**trial.body, "csrfmiddlewaretoken": key}), wrote

    with undone(client):
        (first, made), (second, made_again) = send(), send()
        kept = json.dumps([each.data | {"session": ""} for each in StoredReply.objects.all()])
    if made_again and first.status_code < 400:
        yield f"sent twice, it wrote twice. A page must redirect once it has acted: {made_again[0][:80]}"
    if (
        trial.is_api
        and made
        and first.status_code < 300
        and second.status_code not in (first.status_code, 401)
    ):
        yield f"the repeat got {second.status_code}"
    with undone(client):
        other = send()[0]
    known = f"{made} {other.text} {other.headers}".replace("-", "")
    for fresh in (each for each in RANDOM.findall(kept) if each.replace("-", "")[-24:] not in known):
        yield f"its stored reply keeps {fresh}, which no row holds. Make it through `shown_once`"


def stale_faults(trial, method):
    client, methods = caller(trial, method), trial.route.methods
    if "GET" not in methods and method != "DELETE":
        yield "it has no GET, so a client can have no ETag for it"
        return

    def send(etag):
        with undone(client), writes() as wrote:
            reply = getattr(client, method.lower())(trial.url, trial.body, headers={"If-Match": etag})
            return reply, wrote, client.get(trial.url).get("ETag")

    etag = client.get(trial.url)["ETag"] if "GET" in methods else "*"
    reply, wrote, _ = send('"stale"')
    if reply.status_code != 412 or wrote:
        yield f"a stale ETag got {reply.status_code}, and {len(wrote)} writes"
    reply, _, etag_after = send(etag)
    if reply.status_code == 412:
        yield "its own ETag was refused"
    if reply.status_code == 200 and reply.get("ETag") != etag_after:
        yield "its reply does not carry the new ETag"


def form_faults(trial):
    least = trial.route.methods["GET"]
    client = trial.callers[least if least == ANYONE or trial.route.private else OWNER]
    with undone(client):
        page = client.get(trial.url)
    if page.streaming or "html" not in page.get("Content-Type", ""):
        return
    for form in forms_in(page):
        if form.names and "csrfmiddlewaretoken" not in form.names:
            yield "a form has no CSRF token, which is also its key against a second submit"
        if form.prefilled and "based_on" not in form.names and trial.name not in NOT_EDITS:
            yield f"a form edits {form.prefilled} with no `based_on`. Make it an EditForm"
    shown = [page.context[name] for name in page.context.keys()] if page.context else []  # noqa: SIM118
    for form in shown:
        edits = isinstance(form, forms.BaseForm) and form.initial and not isinstance(form, EditForm)
        if edits and not {trial.name, type(form).__name__} & NOT_EDITS:
            yield f"{type(form).__name__} starts from stored values. Make it an EditForm"


def faults_of(trial):
    for method in trial.route.methods:
        if method == "POST":
            # A link in a mail has no token, and so no key. What it does can be done twice.
            found = () if trial.name in ("confirm_address", "unsubscribe") else repeat_faults(trial)
        elif method != "GET":
            found = stale_faults(trial, method)
        else:
            found = () if trial.is_api else form_faults(trial)
        yield from (f"{method} {trial.name}: {fault}" for fault in found)


@pytest.mark.parametrize("file", FILES)
def test_each_route_acts_once_and_overwrites_nothing_unseen(file, db):
    faults = [fault for trial, _ in trials_of(file) for fault in faults_of(trial)]
    assert not faults, "\n".join(faults)


def test_every_change_form_of_the_admin_knows_an_untouched_field(db, request):
    world = World()
    declared = {name: route for file in FILES.values() for name, route in file.items()}
    for name, _, takes in url_list():
        Trial(world, name, declared[name], takes)
    checked, admin_client = 0, request.getfixturevalue("admin_client")
    for model in admin.site._registry:
        if (row := model.objects.first()) is None:
            continue
        page = admin_client.get(reverse(f"admin:{model._meta.db_table}_change", args=[row.pk]))
        if page.status_code == 200 and page.context["has_change_permission"]:
            drawn = page.context["adminform"].form
            sent = MultiValueDict(form_with(page, "based_on").sent())
            # Nobody has touched the page, so whatever is stored by now must win in every field.
            emptied = type(drawn)(sent, instance=row, initial=dict.fromkeys(drawn.fields))
            emptied.is_valid()
            assert not emptied.clashes, model
            checked += 1
    assert checked > 15


def unbounded(field, path):
    if field.read_only:
        return
    if isinstance(field, serializers.ListField | serializers.DictField):
        if not isinstance(field, BoundedList | BoundedDict):
            yield path
    elif isinstance(field, serializers.ListSerializer) and not field.max_length:
        yield path
    if child := getattr(field, "child", None):
        yield from unbounded(child, f"{path}[]")
    for name, inner in getattr(field, "fields", {}).items():
        yield from unbounded(inner, f"{path}.{name}")


def test_every_list_in_a_request_has_its_length_checked_before_its_items(db):
    generator, bodies = SchemaGenerator(), []
    generator._initialise_endpoints()
    for _, _, method, view in generator._get_paths_and_endpoints():
        if method in ("POST", "PUT", "PATCH"):
            view.schema.method = method
            view.request = None
            body = view.schema.get_request_serializer()
            bodies.append(body() if isinstance(body, type) and issubclass(body, serializers.Field) else body)
    bodies = [each for each in bodies if isinstance(each, serializers.Field)]
    assert len(bodies) > 40
    assert sorted({path for each in bodies for path in unbounded(each, type(each).__name__)}) == []
