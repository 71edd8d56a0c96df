"""The search's sources in the chronicle and in the layers below it."""

from django.urls import reverse

from campaigns.chronicle.models import Cliffhanger, Recap
from campaigns.chronicle.services.search import findable_texts
from campaigns.declarations.search import Indexed, Shown, Source
from campaigns.house_rules.models import HouseRule
from campaigns.kernel.direction import isolated
from campaigns.models import Text

TEXTS = Indexed(
    "campaigns_text",
    "(SELECT campaign_id FROM campaigns_gamesession WHERE id = new.session_id)",
    "new.public AND NOT new.hidden AND NOT new.withdrawn",
    "search_terms, public, hidden, withdrawn",
)


def _rule(rule: HouseRule) -> Shown:
    title = f"{rule} ({rule.get_status_display().lower()})"
    return Shown(title, rule.get_absolute_url(), "House rule", author=rule.author, session=rule.session_id)


def _afterword(row: Recap | Cliffhanger) -> Shown:
    label = type(row).__name__
    title = f"{label} of {isolated(str(row.session))}"
    return Shown(title, row.get_absolute_url(), label, author=row.author, session=row.session_id)


def line_url(text: Text) -> str:
    return reverse("chronicle_line", args=[text.session_id, text.number])


def _line(text: Text) -> Shown:
    return Shown(str(text.session), line_url(text), "In play", author=text.author, session=text.session_id)


SOURCES = [
    Source(
        "house_rule",
        "House rules",
        lambda me: HouseRule.objects.filter(campaign=me.campaign_id, hidden=False).select_related("author"),
        _rule,
        order=60,
        index=Indexed("house_rules_houserule", findable="NOT new.hidden", columns="search_terms, hidden"),
    ),
    Source(
        "recap",
        "Recaps",
        lambda me: Recap.objects.filter(campaign=me.campaign_id).select_related("session", "author"),
        _afterword,
        order=70,
        index=Indexed("chronicle_recap"),
    ),
    Source(
        "cliffhanger",
        "Cliffhangers",
        lambda me: Cliffhanger.objects.filter(campaign=me.campaign_id).select_related("session", "author"),
        _afterword,
        order=75,
        index=Indexed("chronicle_cliffhanger"),
    ),
    Source(
        "line",
        "Said in play",
        lambda me: (
            findable_texts().filter(session__campaign=me.campaign_id).select_related("session", "author")
        ),
        _line,
        order=80,
        index=TEXTS,
    ),
]
