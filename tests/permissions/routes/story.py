from characters.models import Award, CanonFact, Entry, Scene, Summoning
from tests.permissions.declaring import ANYONE, MARKUP, PLAYER, SPECTATOR, Route, authored, read_only


def scene(w):
    return Scene.objects.get(session=w.start("story"))


def _record(model, w, **columns):
    played = w.a(scene)
    return model.objects.create(
        session=played.session, scene=played, seq=1, seat=0, created_at=played.created_at, **columns
    )


def entry(w):
    return _record(Entry, w, number=1, turn=1, kind="action", speaker=MARKUP, cue=MARKUP, text=MARKUP)


def summoning(w):
    return _record(Summoning, w, turn=1, name=MARKUP, goal=MARKUP, inability="silly", rank=1)


def award(w):
    return _record(Award, w, kind="drawback", thingies=1, winner=MARKUP, drawback=MARKUP, entry=w.a(entry))


def fact(w):
    return CanonFact.objects.create(campaign=w.campaign, author=w.bo.member, text=MARKUP)


ROUTES = {
    "story_rules": Route(GET=ANYONE),
    "scenes": Route(GET=SPECTATOR, args=lambda w: {"session_id": w.a(award).session_id}),
    "scene": Route(GET=SPECTATOR, args=lambda w: {"session_id": w.a(award).session_id, "number": 1}),
    "canon": Route(GET=SPECTATOR, POST=PLAYER, body={"text": "It drips"}, query=lambda w: w.a(fact) and {}),
    "canon_fact": Route(
        GET=PLAYER, POST=PLAYER, args=lambda w: {"fact_id": w.a(fact).pk}, body={"text": "No"}
    ),
    **read_only("scene", scene),
    **read_only("entry", entry),
    **read_only("summoning", summoning),
    **read_only("award", award),
    **authored("canonfact", fact, {"text": "It drips"}),
}
