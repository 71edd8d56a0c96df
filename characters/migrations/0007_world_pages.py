"""Gives each character and NPC who is already stored their page in the world."""

from typing import Any

from django.db import migrations

from campaigns.world.services.contents import fill_words
from campaigns.world.services.markdown.outline import outline_of
from campaigns.world.services.names import fill_keys
from characters.services.world_pages import sheet_of


def make_pages(apps: Any, editor: Any) -> None:
    page_model, name_model = (apps.get_model("world", each) for each in ("Page", "PageName"))
    for kind in ("character", "npc"):
        for figure in apps.get_model("characters", kind).objects.order_by("pk").iterator():
            sheet, campaign = sheet_of(figure), {"campaign_id": figure.campaign_id}
            page = page_model(kind="person", figure=sheet.figure, title=sheet.name, **campaign)
            page.summary, page.sheet_url, page.looks = sheet.summary, sheet.url, sheet.looks
            page.portrait_id = sheet.portrait_id
            fill_words(page, outline_of("")).save()
            fill_keys(name_model(page=page, words=page.title, role="title", **campaign)).save()


def delete_pages(apps: Any, editor: Any) -> None:
    apps.get_model("world", "Page").objects.exclude(figure="").delete()


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_uploaded_pictures"), ("world", "0002_pages")]

    operations = [migrations.RunPython(make_pages, delete_pages)]
