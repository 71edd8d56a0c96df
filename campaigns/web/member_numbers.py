"""The API names a member by their number. Each released field that holds a row id has a twin that does."""

from typing import Any

from rest_framework import serializers

from campaigns.models import Member

NUMBER_HELP = "The member's number."


def row_id_help(twin: str) -> str:
    return f"A member's `id`, not their number. Prefer `{twin}`."


class MemberNumber(serializers.IntegerField):
    """Shows a member's row id as their number. A campaign's are read once, however many rows are listed."""

    def to_representation(self, member_id: int) -> int:
        numbers: dict[int, int] = self.context.setdefault("member_numbers", {})
        if member_id not in numbers:
            numbers.update(Member.objects.filter(campaign__members=member_id).values_list("pk", "number"))
        return numbers[member_id]


class WithMemberNumbers(serializers.ModelSerializer[Any]):
    """Adds `author_number` beside an `author` that is a row id, and likewise for any other member."""

    def get_fields(self) -> dict[str, Any]:
        model: Any = self.Meta.model
        columns = {
            source: column
            for column in model._meta.concrete_fields
            if column.related_model is Member
            for source in (column.name, column.attname)
        }
        fields = {}
        for name, field in super().get_fields().items():
            fields[name] = field
            if column := columns.get(field.source or name):
                field.help_text = row_id_help(twin := f"{name}_number")
                number = MemberNumber(
                    source=column.attname, read_only=True, allow_null=column.null, help_text=NUMBER_HELP
                )
                fields.setdefault(twin, number)
        return fields
