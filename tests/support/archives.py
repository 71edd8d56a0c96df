"""Taking archives apart, putting them together, and sending them."""

import json
from io import BytesIO
from itertools import pairwise
from zipfile import ZIP_DEFLATED, ZipFile

import jsonpatch
from django.apps import apps
from django.db import connection
from django.test import override_settings

from campaigns.archive.services.exporting import export
from campaigns.archive.services.manifest import FORMAT, MANIFEST, file_of
from campaigns.models import Campaign
from campaigns.people.services import invitations
from tests.compat.freeze import folder_of
from tests.support.tables import Table


def frozen(name="operator"):
    return (folder_of(FORMAT) / f"{name}.zip").read_bytes()


def operators(campaign):
    return b"".join(export(campaign.pk, whole=True))


def download(person, what="export"):
    reply = person.api.get(f"campaigns/{person.member.campaign_id}/{what}/")
    assert reply.status_code == 200
    return reply.getvalue()


def census():
    """How many rows each model has."""
    tables = {model._meta.label: model._meta.db_table for model in apps.get_models()}
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join(f'(SELECT COUNT(*) FROM "{each}")' for each in tables.values()))
        return dict(zip(tables, cursor.fetchone(), strict=True))


def upload(person, data, rate_limits=False):
    with override_settings(WICKED_RATE_LIMITS=rate_limits):
        return person.api.post("campaigns/import/", data, content_type="application/zip")


def bring_in(person, data):
    reply = upload(person, data)
    assert reply.status_code == 201, reply.content
    campaign = Campaign.objects.get(pk=reply.json()["id"])
    person.member = campaign.members.get(user=person.user)
    return campaign


def claim(owner, person, name):
    campaign = owner.member.campaign
    code = invitations.offer_claim(owner.member, campaign.members.get(name=name, user=None)).code
    assert person.api.post(f"invites/{code}/accept/").status_code in (200, 201)
    person.member = campaign.members.get(user=person.user)


def table_at(campaign, number, *people):
    return Table(campaign.sessions.get(number=number).pk, people)


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def rows_in(data):
    """Each step comes with its whole snapshot."""
    files = unzipped(data)
    labels = json.loads(files[MANIFEST])["rows"]
    rows = {label: [json.loads(line) for line in files[file_of(label)].splitlines()] for label in labels}
    for before, step in pairwise(rows.get("campaigns.step", ())):
        if isinstance(step["snapshot"], list):
            step["snapshot"] = jsonpatch.apply_patch(
                json.loads(json.dumps(before["snapshot"])), step["snapshot"], in_place=True
            )
    return rows


def archive_of(rows, **manifest):
    counts = {label: len(each) for label, each in rows.items()}
    manifest = {"format": FORMAT, "holds": "everything", "campaign": "", "rows": counts, **manifest}
    files = {file_of(label): "".join(json.dumps(row) + "\n" for row in each) for label, each in rows.items()}
    return zipped({MANIFEST: json.dumps(manifest), **files})
