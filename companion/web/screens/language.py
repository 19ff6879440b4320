"""The language switch."""

import re

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.fields import as_choice
from companion.web import access
from companion.web.presentation.language import COOKIE, LANGUAGES

blueprint = Blueprint("language", __name__)

_OWN_PAGE = re.compile(r"/(\w[\w/.?&=%+-]*)?", re.ASCII)


@blueprint.post("/language")
@access.public
def switch() -> ResponseReturnValue:
    language = as_choice(request.form.get("language"), "language", LANGUAGES)
    back = request.form.get("back", "")
    response = redirect(back if _OWN_PAGE.fullmatch(back) else url_for("home.home"), 303)
    response.set_cookie(COOKIE, language, max_age=access.COOKIE_LIFE, httponly=True, samesite="Lax")
    return response
