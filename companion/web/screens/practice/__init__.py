"""The screens of games played on the phone."""

from flask import Blueprint

from companion.practice.rendering import set_language
from companion.web.presentation.language import translations

# No routes: it only tells `companion.practice` each request's language.
blueprint = Blueprint("practice_language", __name__)


@blueprint.before_app_request
def _set_language() -> None:
    set_language(translations())
