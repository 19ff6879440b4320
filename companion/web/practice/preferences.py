"""Keeps a phone's practice preferences in a cookie, which the phone's own engine reads too."""

from urllib.parse import parse_qsl, urlencode

from flask import Response, request

from companion.practice.answers import Form
from companion.practice.preferences import valid
from companion.web.access import COOKIE_LIFE


def read(kind: str) -> Form:
    return valid(kind, dict(parse_qsl(request.cookies.get(f"practice-{kind}", ""))))


def keep(response: Response, kind: str, chosen: Form) -> None:
    response.set_cookie(f"practice-{kind}", urlencode(chosen), max_age=COOKIE_LIFE, samesite="Lax")
