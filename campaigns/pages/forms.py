"""Reading the longer texts that a page's form sends."""

from typing import Any

from django import forms

from campaigns.kernel import limits


def as_typed(sent: str) -> str:
    """A browser counts a line break as one character, and sends two."""
    return sent.replace("\r\n", "\n")


class Paragraph(forms.CharField):
    def __init__(self, rows: int = 2, **kwargs: Any) -> None:
        super().__init__(max_length=limits.TEXT, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str | None:
        return super().to_python(as_typed(value) if isinstance(value, str) else value)
