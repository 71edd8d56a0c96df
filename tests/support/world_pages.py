"""Writing and reading the world's pages through REST."""

from html.parser import HTMLParser


def write(person, title, body="", **fields):
    asked = {"campaign": person.member.campaign_id, "title": title, "body": body, **fields}
    reply = person.api.post("pages/", asked)
    assert reply.status_code == 201, reply.content
    return reply.json()


def read(person, page):
    reply = person.api.get(f"pages/{page['id']}/")
    assert reply.status_code == 200, reply.content
    return reply.json()


def change(person, page, **fields):
    reply = person.api.patch(f"pages/{page['id']}/", fields)
    assert reply.status_code == 200, reply.content
    return reply.json()


def listed(person, **filters):
    return person.api.get("pages/", {"campaign": person.member.campaign_id, **filters}).json()["results"]


def found(person, query, **more):
    hits, url = [], f"campaigns/{person.member.campaign_id}/find/"
    page = person.api.get(url, {"q": query, **more}).json()
    while page["next"]:
        hits += page["results"]
        page = person.api.get(page["next"]).json()
    return hits + page["results"]


def elements(html):
    """Each tag with its attributes, as a browser would read them."""
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(html)
    return tags


def links(page):
    """The id of the page that each of its links leads to, or None for a missing one."""
    anchors = [each for tag, each in elements(page["html"]) if "page-link" in each.get("class", "")]
    return [int(each["data-page"]) if "data-page" in each else None for each in anchors]
