from campaigns.chronicle.services import seasons
from tests.permissions.declaring import MARKUP, OWNER, authored
from tests.permissions.routes.sessions import finished


def season(w):
    """With a game after it, so that another can be closed."""
    w.a(finished)
    closed = seasons.close(w.ann.member, MARKUP)
    finished(w)
    return closed


ROUTES = authored("season", season, lambda w: w.a(season) and {"name": "The Damp Winter"}, writer=OWNER)
