"""The one HTTP request that a connection brings, and the headers that every answer carries."""

from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from door.ways.stream import StreamLine

_LONGEST_REQUEST = 16_384  # other sites on the same host may have left long cookies
_END_OF_REQUEST = b"\r\n\r\n"
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Connection": "close",
    "Cache-Control": "no-cache",  # a browser keeps its copy, but asks whether an upgrade has changed it
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class RequestLine(StreamLine):
    """Holds a connection until its request is answered, or a call's line takes it over."""

    async def read_request(self, seconds: float) -> Request | None:
        """None for anything but a well-formed request. What follows it stays in the inbox."""
        await self.wait_until(self._has_enough, seconds)
        end = self.inbox.find(_END_OF_REQUEST, 0, _LONGEST_REQUEST)
        if end < 0:
            return None
        return _parse(self.take(end + len(_END_OF_REQUEST)))

    def answer(self, answer: Response) -> None:
        self.send(answer.serialize())

    def _has_enough(self) -> bool:
        if self.closed or self.flooded:
            return True
        return _END_OF_REQUEST in self.inbox or len(self.inbox) >= _LONGEST_REQUEST


def _parse(data: bytes) -> Request | None:
    protocol = ServerProtocol()
    protocol.receive_data(data)
    protocol.parser.close()  # it points back at the protocol, in a cycle that would wait for the collector
    for event in protocol.events_received():
        if isinstance(event, Request):
            return event
    return None


def response(status: HTTPStatus, content_type: str, content: bytes) -> Response:
    headers = Headers({**_HEADERS, "Content-Type": content_type, "Content-Length": str(len(content))})
    return Response(status.value, status.phrase, headers, content)


def text_response(status: HTTPStatus, words: str) -> Response:
    return response(status, "text/plain; charset=utf-8", f"{words}\n".encode())


def is_from_our_page(request: Request, public_url: str) -> bool:
    """A browser names the site whose page opens a socket, and no script can change that.

    Other programs name none. They hold nothing of a caller's that a foreign page could borrow.
    """
    ours = [host.lower() for host in request.headers.get_all("Host")]
    if public_url:
        ours.append(urlsplit(public_url).netloc.lower())
    for origin in request.headers.get_all("Origin"):
        _, _, site = origin.lower().partition("://")
        if not site or site not in ours:
            return False
    return True
