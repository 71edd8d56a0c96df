"""Requests that succeed, where the permission matrix needed only ones that get past the guards."""

from datetime import timedelta

from django.utils.timezone import localdate

from campaigns.models import Token
from campaigns.people.services import accounts
from tests.permissions.declaring import session
from tests.permissions.routes.house_rules import proposal
from tests.support.api_calls import rolled_back
from tests.support.archives import bring_in, frozen, zipped
from tests.support.cast import Api
from tests.support.client import PASSWORD, command_for
from tests.support.images import picture_file
from tests.support.push_browsers import Browser
from tests.support.tables import Table
from tests.support.vaults import VAULT

DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"


def bodies(world):
    campaign = world.campaign.pk
    return {
        "sign_up": {"username": "eve", "password": PASSWORD},
        "make_token": {"username": "bo", "password": PASSWORD, "name": "My bot"},
        "change_password": {"password": PASSWORD, "new_password": "another lantern altogether"},
        "reset_password": {"email": "bo@table.example"},
        "delete_me": {"password": PASSWORD},
        "go_away": {"first_day": localdate() + timedelta(7), "last_day": localdate() + timedelta(14)},
        "change_me": {"name": "Bo"},
        "change_preferences": {"time_zone": "Europe/London", "nudges": False},
        "add_device": {"endpoint": "https://push.example/send/1", "keys": Browser().keys, "name": "Phone"},
        "change_evening": {"place": "The kitchen"},
        "open_session": {
            "game": "board",
            "pace": "live",
            "seats": [{"user": "bo"}, {"bot": "steady"}, {"bot": "hunter"}],
            "options": {"points_to_win": 2},
        },
        "set_game_options": {"points_to_win": 2},
        "set_private_data": {"stars": [3]},
        "make_webhook": {"campaign": campaign, "name": "My bot", "url": "https://bot.example/hook"},
        "change_webhook": {"name": "My bot", "url": "https://bot.example/hook"},
        "change_setting": {"about": "Damper than it looks."},
        "make_invite": {"role": "player", "uses": 3},
        "import_campaign": frozen("member"),
        "upload_image": picture_file(),
        "import_pages": zipped(VAULT),
        "preview_page_import": zipped(VAULT),
        "parse_deck_file": b"2 Clobber\n1 Dash\n",
    }


def send_command(world, call):
    story = Table(world.a(session).pk)
    return next(
        {"client": person.api, "body": command_for(offer)}
        for person in (world.bo, world.cy, world.di)
        for offer in story.offers(person)
        if offer["awaited"]
    )


def nudge(world, call):
    return {
        "client": world.ann.api,
        "body": {"seat": Table(world.a(session).pk).snapshot(world.bo)["waiting_for"][0]},
    }


def make_device_link(world, call):
    _, secret = Token.objects.create(user=accounts.make_guest("Eve"))
    return {"client": Api(HTTP_AUTHORIZATION=f"Bearer {secret}")}


def upgrade_guest(world, call):
    return make_device_link(world, call) | {"body": {"username": "eve", "password": PASSWORD}}


def claim_own_place(world, call):
    brought = bring_in(world.olga, frozen("member"))
    return {"client": world.olga.api, "url": f"campaigns/{brought.pk}/claims/own/", "body": {"member": 2}}


def make_house_proposal(world, call):
    repeal = world.a(proposal)
    world.bo.api.post(f"house-rules/proposals/{repeal.pk}/withdraw/")
    return {"body": {"kind": "amend", "rule": repeal.rule_id, "words": "Whoever rolls a 1 makes the tea."}}


def collect_device_token(world, call):
    asked = Api().post("oauth/device/", {"client_id": "lantern"}).json()
    world.bo.api.post(f"oauth/requests/{asked['user_code']}/", {"approve": True})
    return {"body": {"client_id": "lantern", "grant_type": DEVICE_GRANT, "device_code": asked["device_code"]}}


def make_setting(world, call):
    origins = [{"name": "Any", "drawback": "Hums"}]
    inabilities = [{"key": name.lower(), "name": name} for name in ("Slow", "Loud", "Damp")]
    return {"body": call.body | {"inabilities": inabilities, "races": origins, "classes": origins}}


def replace_setting(world, call):
    return make_setting(world, call)


def import_setting(world, call):
    setting = world.bo.api.get("settings/").json()["results"][0]
    return {"body": world.bo.api.get(f"settings/{setting['id']}/download/").getvalue()}


# Each has the name of an operation, and returns what to change in its call.
PREPARATIONS = (
    *(send_command, nudge, make_device_link, upgrade_guest, claim_own_place, make_house_proposal),
    *(collect_device_token, make_setting, replace_setting, import_setting),
)


def real_requests(world, calls):
    """Whatever was made for a call is gone again before the next."""
    world.bo.user.set_password(PASSWORD)
    world.bo.user.save()
    given, prepared = bodies(world), {each.__name__: each for each in PREPARATIONS}
    for call in calls:
        with rolled_back():
            call = call._replace(body=given.get(call.id, call.body), url=call.url.replace("pebbles", "board"))
            yield call._replace(**prepared[call.id](world, call)) if call.id in prepared else call
