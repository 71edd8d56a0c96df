from datetime import timedelta

from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.db.models import CASCADE, ForeignObjectRel
from django.utils import timezone

from campaigns.chronicle.services.public_links import publish
from campaigns.jobs import due
from campaigns.models import Campaign, Due, Invite, Member, Step, Token, User
from campaigns.people.services import deletion, invitations
from campaigns.post.models import Absence, Preferences
from campaigns.webhooks.models import Webhook
from tests.support.cast import Person, make_campaign
from tests.support.tables import Table, run_due


def row_counts():
    ours = (each for each in apps.get_models() if each._meta.app_label != "sessions")
    return {each._meta.label: each._base_manager.count() for each in ours if each not in (User, Token)}


def test_a_deleted_campaign_is_out_of_reach_before_its_rows_go(ann, bo, olga, client, campaign):
    table = Table.start("pebbles", ann, bo, pace="post")
    invite, public = Invite.objects.create(campaign=campaign), publish(ann.member)
    claim = invitations.offer_claim(
        ann.member, Member.objects.create(campaign=campaign, number=9, name="Una")
    )
    Token.objects.create(user=bo.user, name="bound", campaign=campaign)
    Webhook.objects.create(campaign=campaign, keeper=ann.member, name="Ours", url="https://example.org/")
    assert Due.objects.filter(session=table.id).exists()

    assert ann.api.delete(f"campaigns/{campaign.pk}/").status_code == 204
    assert Step.objects.exists()
    for path in (campaign.get_absolute_url(), f"/sessions/{table.id}/", f"/api/v1/{table.path}"):
        assert ann.site.get(path).status_code == 404
    for path in (invite.get_absolute_url(), claim.path, public.get_absolute_url()):
        assert client.get(path).status_code == 404
    assert bo.api.get("campaigns/").json()["results"] == []
    assert campaign.name not in bo.site.get("/").text
    assert not (Campaign.objects.exists() or Webhook.objects.exists() or campaign.tokens.exists())
    assert [each.kind for each in Due.objects.all()] == ["clear_campaign"]


def test_its_rows_go_a_few_at_a_time_and_no_other_campaigns_do(campaign, monkeypatch):
    Table.start("pebbles", Person("ann", campaign), Person("bo", campaign)).play()
    before = row_counts()
    doomed = make_campaign("Doomed")
    ann, bo, cy = (Person(name, doomed) for name in ("ann", "bo", "cy"))
    Table.start("story", ann, bo, cy).play(lambda snapshot: snapshot["seq"] > 20)
    Table.start("combat", {"user": "ann", "deck": "Fighter"}, {"bot": "steady", "deck": "Cleric"}, host=ann)
    ann.api.post("house-rules/", {"campaign": doomed.pk, "words": "No humming"})
    ann.api.delete(f"campaigns/{doomed.pk}/")
    assert Step.objects.filter(session__campaign=doomed).count() > 15

    monkeypatch.setattr(deletion, "ROWS_AT_ONCE", 15)
    monkeypatch.setattr(deletion, "BATCHES_AT_ONCE", 1)
    removed = []

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("DELETE"):
            removed[-1] += context["cursor"].rowcount
        return result

    with connection.execute_wrapper(count):
        while claimed := due.claim(timezone.now()):
            for kind, due_id in claimed:
                removed.append(0)
                kind.task(due_id)
    assert max(removed) == 15
    run_due(timedelta(days=30))
    assert row_counts() == before


def test_the_admin_deletes_an_account_with_all_its_settings(admin_client, ann, bo, campaign):
    Preferences.objects.create(user=ann.user)
    Absence.objects.create(user=ann.user, first_day="2031-01-01", last_day="2031-01-02")
    alone = ann.api.post("campaigns/", {"name": "Notes to self"}).json()
    page = f"/admin/campaigns/user/{ann.user.pk}/delete/"
    asked = admin_client.get(page).text
    assert "“The Tuesday Cave” passes to Bo" in asked
    assert "“Notes to self” is deleted" in asked
    assert admin_client.post(page, {"post": "yes"}).status_code == 302
    assert not (User.objects.filter(username="ann") or Campaign.objects.filter(pk=alone["id"]))


def test_the_admin_deletes_several_accounts_at_once(admin_client, bo, cy):
    Preferences.objects.create(user=bo.user)
    chosen = {"action": "delete_selected", "_selected_action": [bo.user.pk, cy.user.pk], "post": "yes"}
    assert admin_client.post("/admin/campaigns/user/", chosen).status_code == 302
    assert not User.objects.filter(username__in=["bo", "cy"])


def going_with(model):
    links = (
        each for each in model._meta.get_fields(include_hidden=True) if isinstance(each, ForeignObjectRel)
    )
    children = {each.related_model for each in links if each.on_delete is CASCADE} - {model}
    return children.union(*map(going_with, children))


def test_no_delete_button_in_the_admin_is_blocked_by_rows_that_would_go_with_it(rf, admin_user):
    """Django refuses unless the administrator could delete each of those rows by itself."""
    request = rf.get("/admin/")
    request.user = admin_user
    pages = {
        each: admin.site.get_model_admin(each) for each in apps.get_models() if admin.site.is_registered(each)
    }
    kept = {model for model, page in pages.items() if not page.has_delete_permission(request)}
    assert Preferences in kept & going_with(User)
    for model in pages.keys() - kept:
        if type(pages[model]).get_deleted_objects is admin.ModelAdmin.get_deleted_objects:
            assert not kept & going_with(model), model
