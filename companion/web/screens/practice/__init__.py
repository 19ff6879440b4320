"""The screens of games played on the phone."""

from flask import Blueprint
from flask_babel import get_domain

from companion.practice.rendering import set_language

# No routes: it only tells `companion.practice` each request's language.
blueprint = Blueprint("practice_language", __name__)


@blueprint.before_app_request
def _set_language() -> None:
    set_language(get_domain().get_translations())
