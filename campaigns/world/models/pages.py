"""Pages, with their names, links and revisions. Only `services.pages` and `services.figures` write them."""

from django.db import models

from campaigns.kernel import limits
from campaigns.models import Authored, Campaign, Member
from campaigns.models.searchable import Searchable
from campaigns.world.models.images import Image, picture_field

MOST_PAGES = 10_000
LONGEST_BODY = 200_000
LONGEST_TITLE = 200
LONGEST_PATH = 500
LONGEST_FRONT_MATTER = 50_000
MOST_ALIASES = 50
LONGEST_KEY = 200


class PageKind(models.TextChoices):
    PERSON = "person"
    PLACE = "place"
    FACTION = "faction"
    THING = "thing"
    HANDOUT = "handout"
    NOTE = "note"
    THREAD = "thread"


class Page(Authored):
    title = models.CharField(max_length=LONGEST_TITLE)
    kind = models.CharField(max_length=10, choices=PageKind, default=PageKind.NOTE)
    aliases = models.JSONField(default=list, blank=True, help_text="Its other names.")
    secret = models.BooleanField(default=False, help_text="Only its author sees it, until they reveal it.")
    picture = models.ForeignKey(Image, models.SET_NULL, null=True, blank=True, related_name="pages")
    embeds: "models.ManyToManyField[Image, PageEmbed]" = models.ManyToManyField(
        Image, through="PageEmbed", related_name="embedded_in"
    )

    settled_at = models.DateTimeField(null=True, blank=True, help_text="Null while a thread is open.")
    settled_by = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    settlement = models.TextField(max_length=limits.TEXT, blank=True, help_text="The line that settled it.")

    figure = models.CharField(
        max_length=80, blank=True, help_text="`character:KEY` or `npc:KEY`, if it is the page of one."
    )
    sheet_url = models.CharField(max_length=100, blank=True, help_text="The figure's own address.")
    looks = models.JSONField(default=list, blank=True, help_text="What the figure's portrait is drawn from.")
    portrait = picture_field("The picture that was uploaded for the figure's sheet.")
    summary = models.TextField(blank=True, help_text="What the figure's sheet says of them.")

    path = models.CharField(max_length=LONGEST_PATH, blank=True, help_text="In a vault, without `.md`.")
    imported = models.CharField(max_length=64, blank=True, help_text="A digest of what an import last wrote.")
    excerpt = models.CharField(max_length=250, blank=True, help_text="How it begins, as plain text.")
    front_matter = models.TextField(max_length=LONGEST_FRONT_MATTER, blank=True, help_text="As it came.")
    body = models.TextField(max_length=LONGEST_BODY, blank=True, help_text="Markdown, with `[[links]]`.")
    words = models.TextField(blank=True, help_text="The summary and the body, without markup or comments.")
    # Not a `SearchTermsField`, which would work through a long body at each save, under the write lock.
    search_terms = models.TextField(blank=True, editable=False)

    class Meta(Authored.Meta):
        constraints = [
            *Authored.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign", "figure"], condition=~models.Q(figure=""), name="one_page_for_a_figure"
            ),
            models.CheckConstraint(
                condition=models.Q(figure="") | models.Q(secret=False, kind=PageKind.PERSON),
                name="figure_is_a_public_person",
            ),
            models.CheckConstraint(
                condition=models.Q(settled_at=None) | models.Q(kind=PageKind.THREAD),
                name="only_a_thread_is_settled",
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "kind", "settled_at"]),
            models.Index(fields=["campaign", "updated_at"]),
            models.Index(fields=["campaign", "figure"]),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/pages/{self.pk}/"

    @property
    def is_open(self) -> bool:
        return self.kind == PageKind.THREAD and self.settled_at is None

    @property
    def label(self) -> str:
        if self.kind == PageKind.THREAD:
            return "Open thread" if self.is_open else "Settled thread"
        figures = {"character": "Character", "npc": "NPC"}
        return figures.get(self.figure.partition(":")[0]) or self.get_kind_display()


class PageRevision(models.Model):
    """A page as one save left it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    secret = models.BooleanField(default=False, help_text="The page was, so this stays its author's alone.")
    title = models.CharField(max_length=LONGEST_TITLE)
    aliases = models.JSONField(default=list, blank=True)
    body = models.TextField(max_length=LONGEST_BODY, blank=True)

    def __str__(self) -> str:
        return f"Revision {self.pk}"


class NameRole(models.TextChoices):
    TITLE = "title"
    FILE = "file"
    ALIAS = "alias"


class PageName(Searchable):
    """A name that a page has or had. Former ones are kept, so that a rename breaks no link."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="names")
    words = models.CharField(max_length=LONGEST_PATH)
    role = models.CharField(max_length=5, choices=NameRole)
    until = models.DateTimeField(null=True, blank=True, help_text="When the page gave it up.")
    key = models.CharField(max_length=LONGEST_KEY, blank=True, help_text="By which links find it.")
    opening = models.CharField(max_length=LONGEST_KEY, blank=True, help_text="By which lines find it.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"]), models.Index(fields=["campaign", "opening"])]

    def __str__(self) -> str:
        return self.words


class PageLink(models.Model):
    """A name that a body links to. Where it leads is worked out for each reader, who may have secrets."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="links")
    name = models.CharField(max_length=LONGEST_PATH)
    key = models.CharField(max_length=LONGEST_KEY, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "key", "id"])]

    def __str__(self) -> str:
        return self.name


class PageEmbed(models.Model):
    """A picture that a body shows."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+", db_index=False)
    image = models.ForeignKey(Image, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "image"], name="embedded_once")]

    def __str__(self) -> str:
        return f"Embed {self.pk}"
