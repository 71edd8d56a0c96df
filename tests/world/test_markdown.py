from collections import Counter

import pytest

from campaigns.world.models.pages import LONGEST_BODY
from campaigns.world.services import rendering
from campaigns.world.services.markdown.outline import outline_of
from campaigns.world.services.markdown.parsing import Budget, parse
from campaigns.world.services.rendering import preview
from tests.support.world_pages import elements, links, read, write

DRAWN = {
    "**Loud** ~~not~~ ==this==": "<p><strong>Loud</strong> <s>not</s> <mark>this</mark></p>",
    "# The Toll\n# The toll": '<h2 id="h-the-toll">The Toll</h2><h2 id="h-the-toll--2">The toll</h2>',
    "[[#The Toll]]": '<p><a href="#h-the-toll">The Toll</a></p>',
    "> [!Warning] Mind *it*\n> It bites": '<div class="callout" data-callout="warning">'
    '<p class="callout-title">Mind <em>it</em></p><p>It bites</p></div>',
    "> [!tip]-\n> Run": '<details class="callout" data-callout="tip">'
    '<summary class="callout-title">Tip</summary><p>Run</p></details>',
    "|a|\n|-:|\n|1|": '<div class="table-scroll"><table><thead><tr><th align="right">a</th></tr></thead>'
    '<tbody><tr><td align="right">1</td></tr></tbody></table></div>',
    "- [x] Pay\n- [ ] Flee": '<ul><li class="task done">Pay</li><li class="task">Flee</li></ul>',
    "a %%b%% c `%%d%%` 100%%": "<p>a  c <code>%%d%%</code> 100%%</p>",
    "a %%b\n\n- c\n\n```\nd\n```\n\ne%% f": "<p>a </p><p> f</p>",
    "```dataview\nLIST FROM [[x]]\n```": "<pre><code>LIST FROM [[x]]</code></pre>",
    '<div style="color: red"><u>a</u> <font size=7>b</font></div>': "<div><u>a</u> b</div>",
    "the <title> of <% date %>": "<p>the &lt;title&gt; of &lt;% date %&gt;</p>",
    "![Map](https://a.test/m.png)": '<p><a class="remote-picture" href="https://a.test/m.png">Map</a></p>',
    "<img src='//a.test/m.png' alt=Map>": '<a class="remote-picture" href="//a.test/m.png">Map</a>',
    "![[lost.png|banner]]": "<p>lost.png</p>",
}
HOSTILE = """
<script>alert(1)</script>
<iframe src=//a.test></iframe><link rel=stylesheet href=//a.test/a.css>

<p onclick=alert(1) style="background: url(//a.test/a)" id=main class=button>a</p>
<svg onload=alert(1)>

[a](javascript:alert(1)) <a href="JaVa&#x09;script:alert(1)">b</a>
<img src=x onerror=alert(1)> ![c](vbscript:d)
![e](data:image/png;base64,AAAA) <img src="javascript:alert(1)"> <video poster=//a.test/a><form><input>
[[x" onmouseover="alert(1)|<img src=//a.test/a>]] ![[<script>.png]] <b title="><img src=//a.test/a>">

> [!x-onload] <math><mtext><table><mglyph><style><img src=x onerror=alert(1)>
"""


def test_what_a_vault_holds_is_drawn(bo):
    for body, html in DRAWN.items():
        drawn = preview(bo.member, body).replace("\n", "")
        assert drawn.replace(' dir="auto"', "").replace(' rel="noopener noreferrer"', "") == html


def test_nothing_runs_as_script_or_loads_from_elsewhere(bo):
    drawn = elements(preview(bo.member, HOSTILE))
    assert {tag for tag, _ in drawn} == {"a", "b", "br", "div", "p", "table"}
    assert {name for _, each in drawn for name in each} <= {
        "class",
        "data-callout",
        "dir",
        "href",
        "rel",
        "title",
    }
    assert all(each.get("href", "/").startswith("/") for _, each in drawn)


def test_an_outline_has_the_words_links_and_pictures_but_no_comment_or_code():
    outline = outline_of(
        "[[People/Aldo#Debts|He]] owes ![[Inn]] [us](Our%20Guild.md) ![[a.png|90]] ![](art/b%20c.jpg) "
        "`[[Code]]` %%[[Traitor]]%%\n\n|a|\n|-|\n|[[Bo\\|him]]|"
    )
    assert outline.words.split() == ["He", "owes", "Inn", "us", "[[Code]]", "a", "him"]
    assert (outline.pages, outline.files) == (
        ["People/Aldo", "Inn", "Our Guild", "Bo"],
        ["a.png", "art/b c.jpg"],
    )


def test_a_decoded_address_brings_no_character_that_a_database_refuses():
    outline = outline_of("[a](b%00%0Ac) <https://a.test/%00>")
    assert (outline.pages, outline.words) == (["b\ufffd c"], "a https://a.test/\ufffd")


@pytest.mark.parametrize(
    "body",
    [
        "[" * 500,
        "- a\n" * 500,
        "|a" * 99 + "\n" + "|-" * 99 + "\na" * 9,
        f"[a]: /{'x' * 999}\n\n" + "[a]" * 20,
    ],
    ids=["brackets", "items", "cells", "addresses"],
)
def test_a_tangled_body_stops_at_the_budget_and_can_still_be_read(body):
    [token] = parse(f"%%aside%%\n\n{body}", Budget(500))
    assert (token.type, token.content.strip()) == ("plain", body.strip())


def test_the_reader_of_a_tangled_body_is_told_why(bo, monkeypatch):
    monkeypatch.setattr(rendering, "Budget", lambda: Budget(5))
    html = preview(bo.member, "*a* *b* <i>")
    assert "too much markup" in html and html.endswith(">*a* *b* &lt;i&gt;</pre>")


@pytest.mark.parametrize("length", [151_000, LONGEST_BODY])
def test_a_long_and_busy_note_is_within_the_budget(length):
    def chapter(n):
        prose = f"We owe **forty** coins to [[Aldo {n}|him]], who keeps the bridge, and *never* sleeps.\n"
        items = f"- **Owed:** a goat, to [[Inn {n}]]\n"
        rows = f"| [[Sword {n}]] | 10 gp | **1d8**<br>slashing |\n"
        return f"## Day {n}\n{prose * 10}\n{items * 10}\n|Item|Cost|Harm|\n|-|-|-|\n{rows * 30}\n"

    tokens = parse("".join(map(chapter, range(90)))[:length])
    inline = Counter(each.type for token in tokens for each in token.children or () if each.content != " ")
    assert min(inline["link_open"], inline["strong_open"], 2 * inline["html_inline"]) > length / 60


def test_tags_left_open_do_not_multiply(bo):
    body = "".join(f"<b title={number}>" for number in range(300)) + "\n\na" * 300
    assert len(preview(bo.member, body)) < 5 * len(body)


def test_a_first_heading_is_left_out_if_it_only_repeats_the_title(bo):
    bodies = ["# osk\nRows", "# Osk the Wet\nRows", "Rows\n# Osk", "# Osk"]
    assert ["<h2" in write(bo, "Osk", each)["html"] for each in bodies] == [False, True, True, False]


def test_an_embedded_page_shows_its_section_and_embeds_no_further(bo):
    inn = write(bo, "Inn", "# Rooms\nDamp. ![[Town]]\n## Attic\nBats\n# Prices\nHigh")
    town = write(bo, "Town", "![[Inn#rooms]] ![[Town]]")
    html = read(bo, town)["html"]
    assert ("Damp" in html, "Bats" in html, "High" in html, html.count('class="embed"')) == (
        True,
        True,
        False,
        1,
    )
    assert links(town) == [inn["id"], town["id"], town["id"]]
