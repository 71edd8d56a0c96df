"""The cache of a scaled-out site."""

from collections.abc import Callable
from typing import Any

import redis
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

PATIENCE = {"socket_connect_timeout": 1, "socket_timeout": 1}


def _forgiving(name: str) -> Callable[..., Any]:
    def call(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except redis.RedisError:
            return getattr(self.stand_in, name)(*args, **kwargs)

    return call


class ForgivingRedisCache(RedisCache):
    """While Redis is away each process counts for itself, so play goes on and logins stay throttled."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {**params, "OPTIONS": PATIENCE})
        self.stand_in = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
        # Django makes a cache object for each request, and each would open a connection of its own.
        self._cache._pools = _POOLS.setdefault(server, {})  # type: ignore[attr-defined]

    add = _forgiving("add")
    clear = _forgiving("clear")
    delete = _forgiving("delete")
    delete_many = _forgiving("delete_many")
    get = _forgiving("get")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    set = _forgiving("set")
    set_many = _forgiving("set_many")
    touch = _forgiving("touch")


_POOLS: dict[str, dict[int, redis.ConnectionPool]] = {}
