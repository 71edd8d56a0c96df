import pytest


@pytest.fixture(autouse=True)
def _real_commits(request):
    """On PostgreSQL the feed hears of a transaction once, so a test there cannot be a single one."""
    if request.config.getoption("--postgres") and "db" in request.fixturenames:
        request.node.add_marker(pytest.mark.django_db(transaction=True))
