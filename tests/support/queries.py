from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_for(requests):
    """How many queries each GET takes once caches are warm. `requests` holds pairs of a client and a path."""
    counts = {}
    for client, path in requests:
        client.get(path)
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200, path
        counts[path] = len(made)
    return counts
