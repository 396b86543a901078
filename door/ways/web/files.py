"""The page's files. They are read once, so no request ever names a path on the disk."""

import hashlib
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from websockets.http11 import Request, Response

from door.ways.web.request import response, text_response

_FOLDER = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}


class _File(NamedTuple):
    content: bytes
    type: str
    version: str


class PageFiles:
    def __init__(self) -> None:
        self._files = {f"/{path.name}": _read(path) for path in _FOLDER.glob("*") if path.suffix in _TYPES}

    def answer(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            refusal = text_response(HTTPStatus.METHOD_NOT_ALLOWED, "Nothing can be sent here.")
            refusal.headers["Allow"] = "GET, HEAD"
            return refusal
        answer = self._fetch(request)
        if request.method == "HEAD":
            answer.body = b""
        return answer

    def _fetch(self, request: Request) -> Response:
        path, _, _ = request.path.partition("?")
        file = self._files.get("/index.html" if path == "/" else path)
        if not file:
            return text_response(HTTPStatus.NOT_FOUND, "There is no such page.")
        answer = response(HTTPStatus.OK, file.type, file.content)
        answer.headers["ETag"] = file.version
        if any(file.version in known for known in request.headers.get_all("If-None-Match")):
            return Response(HTTPStatus.NOT_MODIFIED.value, HTTPStatus.NOT_MODIFIED.phrase, answer.headers)
        return answer


def _read(path: Path) -> _File:
    content = path.read_bytes()
    digest = hashlib.sha256(content).hexdigest()[:16]
    return _File(content, _TYPES[path.suffix], f'"{digest}"')
