"""The cache of a scaled-out site."""

from collections.abc import Callable
from functools import cache
from typing import Any

import redis
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}


class SharedPool(redis.ConnectionPool):
    """Django makes a cache object for each request, and each would open a connection of its own."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> redis.ConnectionPool:  # type: ignore[override]
        return redis.ConnectionPool.from_url(url, **options)


def _with_fallback(name: str) -> Callable[..., Any]:
    def call(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except redis.RedisError:
            return getattr(self.fallback, name)(*args, **kwargs)

    return call


class ForgivingRedisCache(RedisCache):
    """While Redis is down it uses each process's memory, so play goes on and logins stay throttled."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {**params, "OPTIONS": {**TIMEOUTS, "pool_class": SharedPool}})
        self.fallback = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    add = _with_fallback("add")
    clear = _with_fallback("clear")
    delete = _with_fallback("delete")
    delete_many = _with_fallback("delete_many")
    get = _with_fallback("get")
    get_many = _with_fallback("get_many")
    has_key = _with_fallback("has_key")
    incr = _with_fallback("incr")
    set = _with_fallback("set")
    set_many = _with_fallback("set_many")
    touch = _with_fallback("touch")
