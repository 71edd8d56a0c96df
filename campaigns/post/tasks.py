from campaigns.post.services.delivery import deliver
from campaigns.post.services.waits import check_wait, watch_live

__all__ = ["check_wait", "deliver", "watch_live"]
