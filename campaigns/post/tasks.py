from campaigns.post.services.delivery import deliver
from campaigns.post.services.repeating import keep_weekly
from campaigns.post.services.waits import check_wait, watch_live

__all__ = ["check_wait", "deliver", "keep_weekly", "watch_live"]
