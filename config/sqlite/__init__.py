"""Django's SQLite backend, with connections that outlast a request."""
