"""A character's races, for its sheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import ordinal

from boards.models import Finish, Proposal
from campaigns.kernel.direction import isolated
from campaigns.kernel.grammar import counted
from campaigns.play.wording import read_records
from characters.models import Character
from characters.services.career import Outing


def races(character: Character) -> Iterator[Outing]:
    own = Finish.objects.filter(character=character)
    sessions = own.values("session")
    fields = Counter(Finish.objects.filter(session__in=sessions).values_list("session", flat=True))
    passed = Proposal.objects.filter(session__in=sessions, verdicts__passed=True, verdicts__withdrawn=False)
    rules = defaultdict(list)
    for proposal in read_records(passed.select_related("session").order_by("pk")):
        rules[proposal.session_id, proposal.seat].append(f"Made a rule: {isolated(proposal.text)}")
    for finish in {each.session_id: each for each in own.select_related("session")}.values():
        place = f"{ordinal(finish.place)} of {fields[finish.session_id]}"
        yield Outing(
            finish.session,
            "won" if finish.won else "lost",
            f"Came {place}, with {counted(finish.points, 'point')}.",
            tuple(rules[finish.session_id, finish.seat]),
        )
