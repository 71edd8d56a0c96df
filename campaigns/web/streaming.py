"""Sends something long as it is made, under WSGI or ASGI, in bounded memory."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Generator
from contextlib import closing
from tempfile import TemporaryFile

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from campaigns.models import Campaign
from campaigns.web.attachments import file_stem

PIECE = 256 * 1024
Pieces = Generator[bytes, None, None]
_download_slots = threading.BoundedSemaphore(2)
"""Downloads beyond these wait their turn, so that they cannot take all of the process's time."""


def file_name(campaign: Campaign, ending: str) -> str:
    return f"{file_stem(campaign.name, 'campaign')}-{timezone.now():%Y-%m-%d}.{ending}"


def download(
    request: HttpRequest, pieces: Pieces, content_type: str, name: str, attachment: bool = True
) -> StreamingHttpResponse:
    # Under ASGI, Django would read a plain iterator into a list before sending any of it.
    content = pieces if "wsgi.input" in request.META else _spooled(pieces)
    headers = {
        "Content-Disposition": content_disposition_header(attachment, name) or "",
        "Cache-Control": "private, no-store",
    }
    return StreamingHttpResponse(content, content_type=content_type, headers=headers)


async def _spooled(pieces: Pieces) -> AsyncIterator[bytes]:
    """A temporary file lets a slow reader hold no transaction and no connection to the database."""
    turn, gone = threading.Lock(), threading.Event()
    with TemporaryFile() as spool:

        def make() -> None:
            connection.close()
            try:
                with _download_slots, closing(pieces):
                    for piece in () if gone.is_set() else pieces:
                        with turn:
                            if gone.is_set():
                                return
                            spool.seek(0, os.SEEK_END)
                            spool.write(piece)
            finally:
                connection.close()

        making, sent = asyncio.ensure_future(sync_to_async(make)()), 0
        try:
            while True:
                made = making.done()
                with turn:
                    spool.seek(sent)
                    piece = spool.read(PIECE)
                if piece:
                    sent += len(piece)
                    yield piece
                    await asyncio.sleep(0)
                elif made:
                    making.result()
                    return
                else:
                    await asyncio.wait([making], timeout=0.1)
        finally:
            with turn:
                gone.set()
