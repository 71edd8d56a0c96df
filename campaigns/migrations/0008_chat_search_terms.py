"""Apart from the change of columns, since PostgreSQL alters no table that has checks pending."""

from typing import Any

from django.db import migrations

from campaigns.kernel.search_terms import search_terms

BATCH = 1000


def write_terms(apps: Any, editor: Any) -> None:
    lines = apps.get_model("campaigns", "ChatLine").objects.using(editor.connection.alias).order_by("pk")
    last = 0
    with editor.connection.cursor() as cursor:
        while rows := list(lines.filter(pk__gt=last).values_list("pk", "words")[:BATCH]):
            terms = [(search_terms(words), pk) for pk, words in rows]
            cursor.executemany("UPDATE campaigns_chatline SET search_terms = %s WHERE id = %s", terms)
            last = rows[-1][0]


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_campaign_chat")]

    operations = [migrations.RunPython(write_terms, migrations.RunPython.noop)]
