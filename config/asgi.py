import gc
import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

import config.celery
import config.urls  # noqa: F401
from campaigns.changes.services.waiting import CHANGES
from campaigns.jobs.sweeper import sweeper
from campaigns.sockets.hub import hub
from campaigns.sockets.long_poll import CHAT, EVENTS, with_long_polls
from campaigns.sockets.routes import sockets
from config.web.access_log import logged
from config.web.address import at_public_address
from config.web.cookies import with_own_cookies
from config.web.disconnects import outlasting_disconnects
from config.web.protocol import Receive, Scope, Send
from config.web.sizes import within_size
from config.web.static import with_static_files


async def lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    # What is loaded by now stays for good. Each full collection would stop play for 0.1 s to look through it.
    gc.freeze()
    # Python's own 700 is less than one batch of moves or one page makes, so most of that would count as old.
    gc.set_threshold(10_000)
    hub.start()
    sweeper.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    sweeper.stop()
    hub.stop()
    await send({"type": "lifespan.shutdown.complete"})


dynamic = with_own_cookies(with_long_polls(outlasting_disconnects(pages), EVENTS, CHAT, CHANGES))
application = ProtocolTypeRouter(
    {
        "http": logged(at_public_address(within_size(with_static_files(dynamic)))),
        "websocket": at_public_address(with_own_cookies(sockets)),
        "lifespan": lifespan,
    }
)
