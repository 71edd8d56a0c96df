"""The three files that any member may take away."""

from django.http import HttpRequest, StreamingHttpResponse

from campaigns.archive.book import html, markdown
from campaigns.archive.downloads import download, file_name
from campaigns.archive.exporting import export
from campaigns.models import Campaign


def archive(request: HttpRequest, campaign: Campaign) -> StreamingHttpResponse:
    return download(request, export(campaign.pk, whole=False), "application/zip", file_name(campaign, "zip"))


def markdown_book(request: HttpRequest, campaign: Campaign) -> StreamingHttpResponse:
    kind = "text/markdown; charset=utf-8"
    return download(request, markdown.edition(campaign), kind, file_name(campaign, "md"))


def html_book(request: HttpRequest, campaign: Campaign, on_site: bool) -> StreamingHttpResponse:
    pieces, name = html.edition(campaign, on_site), file_name(campaign, "html")
    return download(request, pieces, "text/html; charset=utf-8", name, attachment=not on_site)
