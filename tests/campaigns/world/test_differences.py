from hypothesis import given
from hypothesis import strategies as st

from campaigns.world.services.differences import differences


def marked(before, after):
    marks = {"same": "{}", "removed": "[-{}-]", "added": "[+{}+]", "skipped": "{}\n"}
    return "".join(marks[piece.change].format(piece.text) for piece in differences(before, after))


def test_a_change_is_shown_by_the_word_with_the_lines_beside_it():
    before = "one\ntwo\nthree\nWe owe forty coins.\nfive\nsix\nseven"
    after = before.replace("forty", "ninety")
    assert marked(before, after) == "…\ntwo\nthree\nWe owe [-forty -][+ninety +]coins.\nfive\nsix\n…\n"


def test_two_long_texts_with_little_in_common_are_not_compared_line_by_line():
    before, after = "a\nb\n" * 50_000, "b\nc\n" * 50_000
    assert [piece.change for piece in differences(before, after) if piece.text.strip()] == [
        "removed",
        "added",
    ]


@given(st.text("ab ,é"), st.text("ab ,é"))
def test_both_versions_can_be_read_back_from_the_pieces(before, after):
    pieces = differences(before, after)
    for version, other in ((before, "added"), (after, "removed")):
        read = "".join(piece.text for piece in pieces if piece.change != other)
        assert before == after or read.removesuffix("\n") == version
