"""Watching an answer being typed, in a story that is written together."""

import pytest

from campaigns.kernel import limits


@pytest.fixture
def answering(server):
    """Ann is asked two questions."""
    group = server.group("ann", "bo", "cy")
    session = group.start("story", together=True)
    group.play(
        session, until=lambda snapshot: any(each["type"] == "declare" for each in snapshot["view"]["waits"])
    )
    ann, *others = group.people
    ann.answer(session, "declare", {"text": "I knock", "inability": "silly"})
    for person in others:
        person.answer(session, "hinder", {})
        person.answer(session, "ask", {"text": "Why?"})
    return group, session


def test_the_words_of_an_answer_reach_those_who_ask_and_no_other_words_do(answering):
    group, session = answering
    ann, bo, _ = group.people
    answer, other = ann.offer(session, "answer"), ann.offer(session, "make_lasting")
    assert answer["schema"]["properties"]["text"]["x-preview"] is True

    def types(person, offer, words):
        """The refusal of the frame after it shows that the server has dealt with it."""
        with person.socket(session) as socket:
            socket.send({"type": "typing", "offer": offer["id"], "words": words})
            socket.send({"type": "typing", "offer": offer["id"], "words": "x" * (limits.TEXT + 1)})
            assert socket.next("refused")["problem"]["code"] == "too_long"

    with bo.socket(session, "with=previews") as page, bo.socket(session) as plain:
        page.read()
        types(bo, answer, "Not my question")
        types(ann, other, "Not for watching")
        types(ann, answer, "Because the \x00")
        assert page.next("preview") == {"type": "preview", "seat": 0, "words": "Because the \ufffd"}
        assert "Because" not in str(bo.snapshot(session))

        ann.answer(session, answer, {"text": "Because the door"})
        types(ann, answer, "Too late")
        types(ann, ann.offer(session, "answer"), "")
        assert page.next("preview")["words"] == ""
        assert {plain.read()["type"] for _ in range(2)} <= {"update", "heartbeat"}
