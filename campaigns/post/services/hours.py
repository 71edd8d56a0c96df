"""The arithmetic of quiet hours and away dates. Moments are Unix seconds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)
MORNING_MARGIN = timedelta(hours=2)
"""A notice held overnight is no use if its deadline comes with it, so none falls this soon after."""
FIRST_DEADLINE_BACK = time(18)
"""After an absence, no deadline falls before this hour of the first day back."""

Span = tuple[float, float]


@dataclass(frozen=True)
class Hours:
    zone: ZoneInfo
    quiet: tuple[time, time] | None = None
    away: Sequence[tuple[date, date]] = ()

    def day_of(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, self.zone).date()

    def after_quiet(self, moment: float) -> float:
        """The first moment from this one on at which a notice may go out."""
        while ends := _ends(moment, self._nights(moment, timedelta(0))):
            moment = max(ends)
        return moment

    def deadline(self, moment: float) -> float:
        """The first moment from this one on at which a deadline may fall."""
        trips = [
            self._span(datetime.combine(first, time()), datetime.combine(last + DAY, FIRST_DEADLINE_BACK))
            for first, last in self.away
        ]
        while ends := _ends(moment, [*trips, *self._nights(moment, MORNING_MARGIN)]):
            moment = max(ends)
        return moment

    def away_until(self, moment: float) -> date | None:
        """The last day of the absence that this moment is in, and of any that follow without a gap."""
        day, until = self.day_of(moment), None
        for first, last in sorted(self.away):
            if first <= day <= last:
                day, until = last + DAY, last
        return until

    def _nights(self, near: float, margin: timedelta) -> Iterator[Span]:
        if self.quiet is None:
            return
        today = self.day_of(near)
        for day in (today - DAY, today):
            start, end = (datetime.combine(day, each) for each in self.quiet)
            end += DAY * (end < start)
            # Half of the waking hours are always left, however few they are, so the search ends.
            yield self._span(start, end + min(margin, (start + DAY - end) / 2))

    def _span(self, start: datetime, end: datetime) -> Span:
        """When clocks change, a wall time can be read in two ways. This takes the wider span."""
        return min(self._readings(start)), max(self._readings(end))

    def _readings(self, wall: datetime) -> list[float]:
        return [wall.replace(tzinfo=self.zone, fold=fold).timestamp() for fold in (0, 1)]


def _ends(moment: float, spans: Iterable[Span]) -> list[float]:
    return [end for start, end in spans if start <= moment < end]
