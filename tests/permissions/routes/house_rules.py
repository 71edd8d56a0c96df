from campaigns.house_rules.models import HouseEvent, HousePunishment
from campaigns.house_rules.services import rules, voting
from tests.permissions.declaring import MARKUP, OWNER, PLAYER, SPECTATOR, Route, read_only


def _passed(w, proposal):
    for member in w.campaign.members.filter(active=True, is_bot=False).exclude(role="spectator"):
        voting.vote(member, proposal, "yea")
    return proposal


def rule(w):
    return _passed(w, rules.propose_rule(w.bo.member, MARKUP)).rule


def violation(w):
    return rules.report_violation(w.bo.member, w.a(rule), w.cy.member.number, MARKUP)


def punishment(w):
    _passed(w, rules.propose_punishment(w.bo.member, w.a(violation), MARKUP))
    return HousePunishment.objects.get(violation=w.a(violation))


def proposal(w):
    return rules.propose_change(w.bo.member, w.a(rule), "repeal", MARKUP)


def remark(w):
    return rules.remark(w.bo.member, w.a(proposal), MARKUP)


def event(w):
    return HouseEvent.objects.filter(rule=w.a(rule)).first()


def _everything(w):
    return w.a(punishment) and w.a(remark) and {}


def _resource(name, sample, post=None, hidable=False):
    routes = read_only(name, sample)
    listing, detail = routes.values()
    if post:
        listing.methods["POST"], listing.body = PLAYER, post
    if hidable:
        detail.methods["PATCH"], detail.body = OWNER, {"hidden": True}
    return routes


def _pk(sample):
    return lambda w: {"pk": w.a(sample).pk}


ROUTES = {
    "house_rules": Route(GET=SPECTATOR, POST=PLAYER, body={"words": "No humming"}, query=_everything),
    "house_rule_history": Route(GET=SPECTATOR, query=_everything),
    "house_rule": Route(
        GET=SPECTATOR,
        POST=PLAYER,
        args=lambda w: {"number": w.a(rule).number},
        body=lambda w: {"do": "yea", "proposal": w.a(proposal).pk},
        query=_everything,
    ),
    **_resource(
        "houserule", rule, lambda w: {"campaign": w.campaign.pk, "words": "No humming"}, hidable=True
    ),
    **_resource("houseproposal", proposal, lambda w: {"kind": "repeal", "rule": w.a(rule).pk}),
    "api:houseproposal-detail": Route(
        GET=SPECTATOR, PATCH=PLAYER, args=_pk(proposal), body={"words": "Dull"}
    ),
    "api:houseproposal-vote": Route(POST=PLAYER, args=_pk(proposal), body={"vote": "yea"}),
    "api:houseproposal-withdraw": Route(POST=PLAYER, args=_pk(proposal)),
    **_resource("houseremark", remark, lambda w: {"proposal": w.a(proposal).pk, "words": "Hm"}, hidable=True),
    **_resource(
        "houseviolation", violation, lambda w: {"rule": w.a(rule).pk, "offender": 1, "words": "Hummed"}
    ),
    **_resource("housepunishment", punishment),
    "api:housepunishment-serve": Route(POST=PLAYER, args=_pk(punishment)),
    **_resource("houseevent", event),
}
