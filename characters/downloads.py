from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from characters.lore.book import SettingBook
from characters.lore.files import write_setting


def setting_download(book: SettingBook) -> HttpResponse:
    name = f"{slugify(book.name, allow_unicode=True) or 'setting'}.toml"
    return HttpResponse(
        write_setting(book),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
