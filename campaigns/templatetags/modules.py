"""Tags that load JavaScript modules. They are built in, so no template needs to load them."""

import secrets

from django import template
from django.conf import settings
from django.forms.utils import flatatt
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from campaigns.web import module_packs, static_files

register = template.Library()


@register.simple_tag
def import_map() -> str:
    return format_html('<script type="importmap">{}</script>', mark_safe(static_files.import_map()))


@register.simple_tag
def module(name: str) -> str:
    """Runs a module. Its imports are all named at once, or a browser would find them one after another."""
    imports = [(static(each),) for each in static_files.with_imports(name) if each != name]
    script = format_html('<script type="module" src="{}"></script>', static(name))
    return script + format_html_join("", '<link rel="modulepreload" href="{}">', imports)


@register.simple_tag(takes_context=True)
def packed_modules(context: template.Context, *names: str, imported_later: str = "") -> str:
    """In place of `import_map` and `module`, for a page with a hundred modules."""
    if settings.DEBUG:
        return import_map() + format_html_join("", "{}", [(module(name),) for name in names])
    needed = static_files.with_imports(*names, imported_later)
    packs = {module_packs.pack_of(each): None for each in needed if module_packs.packed_source(each)}
    loose = [(static(each),) for each in needed if not module_packs.packed_source(each)]
    context["request"].script_nonce = nonce = secrets.token_urlsafe()
    scripts = [{"src": static(each)} for each in packs]
    unpack = {"src": static("campaigns/site/unpack.js"), "nonce": nonce}
    addresses = {"data-plain": settings.STATIC_URL, "data-versioned": static_files.versioned_prefix()}
    scripts.append(unpack | addresses | {"data-run": " ".join(names), "data-later": imported_later})
    tags = format_html_join("", '<script defer fetchpriority="high"{}></script>', zip(map(flatatt, scripts)))
    # After a `modulepreload`, some browsers would take no import map.
    return tags + format_html_join("", '<link rel="preload" as="script" crossorigin href="{}">', loose)
