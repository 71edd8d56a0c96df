"""Pages as they arrive from an archive. It holds what people wrote, and the rest is worked out again."""

from campaigns.declarations.archive import require
from campaigns.kernel.names import name_key
from campaigns.world.models import Page, PageLink, PageRevision
from campaigns.world.services import contents, drafts
from campaigns.world.services.links import link_key
from campaigns.world.services.markdown.outline import outline_of


def vet_wording(row: Page | PageRevision) -> None:
    # An earlier release let a character have a name of invisible characters.
    row.title = drafts.checked_name(row.title) if name_key(row.title) else row.title
    row.aliases, row.body = drafts.checked_aliases(row.aliases), drafts.checked_text(row.body)


def vet_page(page: Page) -> None:
    vet_wording(page)
    require(bool(page.settlement) == bool(page.settled_at), "a thread is settled with a line")
    contents.fill_words(page, outline_of(page.body))


def vet_link(link: PageLink) -> None:
    link.key = link_key(link.name)
