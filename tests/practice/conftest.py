from gettext import NullTranslations

import pytest

from companion.practice.rendering import set_language


@pytest.fixture(autouse=True)
def _english():
    """An earlier test's request may have left another language set."""
    set_language(NullTranslations())
    yield
    set_language(NullTranslations())
