"""A first start makes the tables from the models, and must end where the migrations would have."""

import json

import pytest

from tests.support.server import make_database, wicked_table

DESCRIBE = """
import json
from django.db import connection
found, look = {}, connection.introspection
with connection.cursor() as cursor:
    for table in look.table_names():
        columns = look.get_table_description(cursor, table)
        rules = look.get_constraints(cursor, table).values()
        cursor.execute(f'SELECT count(*) FROM "{table}"')
        found[table] = {
            "rows": cursor.fetchone()[0],
            "columns": sorted(map(str, columns)),
            "rules": sorted(str(sorted(each.items())) for each in rules),
        }
print(json.dumps(found))
"""


def described(folder, **variables):
    done = wicked_table(folder, "manage", "shell", "--no-imports", "--command", DESCRIBE, **variables)
    return json.loads(done.stdout)


@pytest.mark.long
@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_new_database_has_the_tables_and_rows_that_the_migrations_make(kind, request, tmp_path):
    def new():
        return {"DATABASE_URL": request.getfixturevalue(kind).new_database()} if kind == "postgres" else {}

    made, migrated = new(), new()
    make_database(tmp_path / "made", **made)
    wicked_table(tmp_path / "migrated", "manage", "migrate", "--skip-checks", **migrated)
    expected = described(tmp_path / "migrated", **migrated)
    # knox's first migration makes this table, which nothing uses, since we have swapped its model for ours.
    del expected["knox_authtoken"]
    assert expected["django_migrations"]["rows"] > 50
    found = described(tmp_path / "made", **made)
    # Django's migrations give this table of its own a wider id than its model has.
    for each in (found, expected):
        each["auth_group_permissions"]["columns"].pop(1)
    assert found == expected
