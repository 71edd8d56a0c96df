from campaigns.post.delivery import deliver
from campaigns.post.waits import look_at_wait, watch_live

__all__ = ["deliver", "look_at_wait", "watch_live"]
