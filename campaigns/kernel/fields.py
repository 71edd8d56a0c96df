"""The fields of an offer. Each one both writes its JSON Schema and checks a value, so the two agree."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from campaigns.kernel import limits
from campaigns.kernel.menus import fit_to_menus
from campaigns.kernel.prose import Phrase, Prose, Scribe, clean, one_line
from campaigns.kernel.refusal import Malformed, Refusal

Schema = dict[str, Any]


class Field(Struct, frozen=True, kw_only=True):
    title: str
    required: bool = True
    help: str | None = None
    default: Any = None
    """A hint for forms. The value that an omitted field takes is its command's default."""

    def schema(self) -> Schema:
        schema = {"title": self.title, **self.shape()}
        if self.help:
            schema["description"] = self.help
        if self.default is not None:
            schema["default"] = self.default
        return schema

    def shape(self) -> Schema:
        raise NotImplementedError

    def check(self, name: str, value: Any) -> Any:
        raise NotImplementedError


Fields = Mapping[str, Field]


class Option(Struct, frozen=True):
    value: str | int
    title: str
    group: str | None = None


class Choice(Field, frozen=True, kw_only=True):
    options: Sequence[Option]
    others: bool = False
    """Pass an unlisted value on to the rules, which can then say why it is not allowed."""

    def shape(self) -> Schema:
        listed: list[Schema] = [
            {"const": each.value, "title": each.title}
            if each.group is None
            else {"const": each.value, "title": each.title, "x-group": each.group}
            for each in self.options
        ]
        fit_to_menus(listed)
        return {"oneOf": listed}

    def check(self, name: str, value: Any) -> Any:
        if type(value) not in ({type(each.value) for each in self.options} or {str, int}):
            raise Malformed(f"`{name}` must be the `const` of one of the listed choices.")
        if not self.others and all(each.value != value for each in self.options):
            raise Refusal("not_a_choice", f"That is not one of the choices for “{self.title}”.")
        return value


class Number(Field, frozen=True, kw_only=True):
    least: int
    most: int
    options: Sequence[Option] = ()
    """If the number stands for something, the values that are worth offering."""

    def shape(self) -> Schema:
        listed = Choice(title=self.title, options=self.options).shape() if self.options else {}
        return {"type": "integer", "minimum": self.least, "maximum": self.most, **listed}

    def check(self, name: str, value: Any) -> int:
        # JSON Schema counts 3.0 as an integer.
        whole = int(value) if isinstance(value, float) and value.is_integer() else value
        if type(whole) is not int:
            raise Malformed(f"`{name}` must be a whole number.")
        if not self.least <= whole <= self.most:
            raise Refusal("out_of_range", f"“{self.title}” must be from {self.least} to {self.most}.")
        return whole


class Flag(Field, frozen=True, kw_only=True):
    def shape(self) -> Schema:
        return {"type": "boolean"}

    def check(self, name: str, value: Any) -> bool:
        if not isinstance(value, bool):
            raise Malformed(f"`{name}` must be true or false.")
        return value


class Name(Field, frozen=True, kw_only=True):
    """One line that the rules keep as a plain `str`. It cannot be mended or hidden later."""

    longest: int = limits.NAME

    def shape(self) -> Schema:
        return {"type": "string", "minLength": 1, "maxLength": self.longest, "pattern": r"\S"}

    def check(self, name: str, value: Any) -> str:
        return one_line(check_text(name, value, self.longest, self.title))


class Words(Field, frozen=True, kw_only=True):
    """Prose. The command declares it as `Prose`."""

    longest: int = limits.TEXT
    aloud: bool = False
    """Add an `aloud` flag, which the command must declare. When it is set, the text may be left out."""
    preview: bool = False
    """The table may watch it being typed. Only for words that are public as soon as they are sent."""

    def shape(self) -> Schema:
        shape = {"type": "string", "minLength": 1, "maxLength": self.longest, "pattern": r"\S"}
        marks = {"x-aloud": self.aloud, "x-preview": self.preview}
        return shape | {name: True for name, marked in marks.items() if marked}

    def check(self, name: str, value: Any) -> str:
        return check_text(name, value, self.longest, self.title)


class Many(Field, frozen=True, kw_only=True):
    item: Field
    least: int = 0
    most: int
    unique: bool = True

    def shape(self) -> Schema:
        return {
            "type": "array",
            "items": self.item.shape(),
            "minItems": self.least,
            "maxItems": self.most,
            "uniqueItems": self.unique,
        }

    def check(self, name: str, value: Any) -> list[Any]:
        if not isinstance(value, list):
            raise Malformed(f"`{name}` must be a list.")
        if not self.least <= len(value) <= self.most:
            count = str(self.most) if self.least == self.most else f"from {self.least} to {self.most}"
            raise Refusal("wrong_count", f"“{self.title}” takes {count}; you gave {len(value)}.")
        items = [self.item.check(name, each) for each in value]
        if self.unique and len(set(items)) < len(items):
            raise Refusal("repeated_choice", f"“{self.title}” takes each choice once.")
        return items


class Rich(Field, frozen=True, kw_only=True):
    """Optional input of any shape that msgspec can describe. The command's own type checks it."""

    type: Any
    required: bool = False

    def shape(self) -> Schema:
        return {**_inlined_schema(self.type), "x-rich": True}

    def check(self, name: str, value: Any) -> Any:
        return value


def check_text(name: str, value: Any, longest: int = limits.TEXT, title: str = "") -> str:
    """Only a program can send the wrong type, so only that refusal names the field as the API does."""
    label = f"“{title}”" if title else "That"
    if not isinstance(value, str):
        raise Malformed(f"`{name}` must be text.")
    if len(value) > longest:
        raise Malformed(f"{label} has {len(value):,} characters; the limit is {longest:,}.", "too_long")
    if not (words := clean(value)):
        raise Malformed(f"{label} is blank. Write something first.", "blank")
    return words


def prose_schema(kind: type) -> Schema:
    """The `schema_hook` that describes `Prose` as the string that clients send."""
    if kind is Phrase:
        return {"type": "string"}
    if kind is Prose:
        return {"type": "string", "minLength": 1, "maxLength": limits.TEXT}
    raise NotImplementedError(kind)


@cache
def _inlined_schema(kind: Any) -> Schema:
    """An offer's schema must stand alone, so references are written out. The type may not be recursive."""
    schema = msgspec.json.schema(kind, schema_hook=prose_schema)
    definitions = schema.pop("$defs", {})

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(each) for each in node]
        if not isinstance(node, dict):
            return node
        found = inline(definitions[node["$ref"].rsplit("/", 1)[1]]) if "$ref" in node else {}
        return found | {
            key: inline(each) for key, each in node.items() if key not in ("$ref", "discriminator")
        }

    return dict(inline(schema))


_ALOUD = Flag(title="Said aloud", required=False, help="Anyone can sum it up later.")


def _with_aloud(fields: Fields) -> Fields:
    spoken = any(isinstance(field, Words) and field.aloud for field in fields.values())
    return {**fields, "aloud": _ALOUD} if spoken else fields


def schema_of(fields: Fields, describe: Callable[[Field], Any] = lambda field: field.schema()) -> Schema:
    return {
        "type": "object",
        "required": [name for name, field in fields.items() if field.required],
        "properties": {name: describe(field) for name, field in _with_aloud(fields).items()},
        "additionalProperties": False,
    }


def check_args(fields: Fields, args: Any, scribe: Scribe) -> dict[str, Any]:
    """The arguments, checked and tidied. A null counts as left out."""
    if not isinstance(args, dict):
        raise Malformed("`args` must be an object.")
    fields = _with_aloud(fields)
    if unknown := [name for name in args if name not in fields]:
        takes = ", ".join(f"`{name}`" for name in fields) or "no arguments"
        raise Malformed(f"This takes {takes}, and not `{one_line(str(unknown[0]))[:40]}`.")
    checked: dict[str, Any] = {}
    for name, field in fields.items():
        value = args.get(name)
        if isinstance(field, Words) and field.aloud and args.get("aloud") is True:
            checked[name] = scribe.write("" if value in (None, "") else field.check(name, value), aloud=True)
        elif value is not None:
            checked[name] = field.check(name, value)
        elif field.required:
            raise Malformed(f"`{name}` (“{field.title}”) is required.")
    return checked
