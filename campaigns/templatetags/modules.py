"""Tags that load JavaScript modules. They are built in, so no template needs to load them."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from campaigns.web import static_files

register = template.Library()


@register.simple_tag
def import_map() -> str:
    return format_html('<script type="importmap">{}</script>', mark_safe(static_files.import_map()))


@register.simple_tag
def module(name: str, *imported_later: str) -> str:
    """Runs a module. Its imports are all named at once, or a browser would find them one after another."""
    imports = [(static(each),) for each in static_files.with_imports(name, *imported_later) if each != name]
    script = format_html('<script type="module" src="{}"></script>', static(name))
    return script + format_html_join("", '<link rel="modulepreload" href="{}">', imports)
