"""Gives each character and NPC who is already stored their page in the world."""

import re
from typing import Any

from django.db import migrations
from django.utils.text import Truncator

from campaigns.kernel.names import name_key
from campaigns.kernel.search_terms import search_terms, words_in


def make_pages(apps: Any, editor: Any) -> None:
    page_model, name_model = (apps.get_model("world", each) for each in ("Page", "PageName"))
    for kind in ("character", "npc"):
        for row in apps.get_model("characters", kind).objects.order_by("pk").iterator():
            calling = f"{row.race} {row.character_class}".strip()
            facts = ", ".join(filter(None, [calling, getattr(row, "home", "")]))
            summary = " ".join(filter(None, [facts and f"{facts}.", row.about]))
            page = page_model.objects.create(
                campaign_id=row.campaign_id,
                kind="person",
                figure=f"{kind}:{row.key}",
                title=row.name,
                summary=summary,
                words=summary,
                excerpt=Truncator(" ".join(summary.split())).chars(240)[:240],
                search_terms=search_terms(f"{row.name}\n{summary}"),
                sheet_url=f"/{kind}s/{row.pk}/",
                looks=[row.key, row.name, row.race, row.character_class, row.portrait_seed],
            )
            name_model.objects.create(
                campaign_id=row.campaign_id, page=page, role="title", words=row.name, **keys_of(row.name)
            )


def keys_of(name: str) -> dict[str, str]:
    words = list(words_in(name))
    said = "".join(word.term for word in words)
    distinct = (len(said) > 1 and not said.isdigit()) or any(word.unspaced for word in words)
    spoken = distinct and name != "(hidden by an owner)"
    linkable = " ".join(re.sub(r"[#|\[\]^]", " ", name.removesuffix(".md")).split())
    return {
        "key": name_key(linkable).rpartition("/")[2].strip()[:200],
        "opening": " ".join(word.term for word in words[:2])[:200] if spoken else "",
    }


def delete_pages(apps: Any, editor: Any) -> None:
    apps.get_model("world", "Page").objects.exclude(figure="").delete()


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_uploaded_pictures"), ("world", "0002_pages")]

    operations = [migrations.RunPython(make_pages, delete_pages)]
