import os
import re
import shutil
import subprocess

import pytest

from companion.web.presentation.language import LANGUAGES, TRANSLATIONS, catalogue
from tests.games import play, trio
from tests.serving import ROOT

GAP = re.compile(r"%\(\w+\)[sd]|\{\w+\}")
TRANSLATED = sorted(LANGUAGES.keys() - {"en"})


def forms(text):
    """A sentence alone, or its singular and plurals."""
    return (text,) if isinstance(text, str) else tuple(text)


def sentences(messages):
    return {forms(message.id) for message in messages if message.id}


def test_each_catalogue_holds_the_sentences_of_the_source_and_no_others(tmp_path):
    updated = shutil.copytree(TRANSLATIONS, tmp_path / "updated")
    subprocess.run([ROOT / "scripts/translate"], env={**os.environ, "CATALOGUES": str(updated)}, check=True)
    for language in TRANSLATED:
        assert sentences(catalogue(language)) == sentences(catalogue(language, updated)) != set()


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_sentence_is_translated(language):
    messages = [message for message in catalogue(language) if message.id]
    assert [message.id for message in messages if message.fuzzy or not all(forms(message.string))] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_fills_the_same_gaps(language):
    for message in catalogue(language):
        if message.id:
            english, translated = (
                set(GAP.findall(" ".join(forms(text)))) for text in (message.id, message.string)
            )
            assert translated == english, message.id


def test_a_refusal_is_explained_in_spanish(member):
    sent = {"group": member.group_id, "kind": "trio", "players": []}
    response = member.put("/games/some-new-game", json=sent, headers={"Accept-Language": "es-AR,en;q=0.5"})
    assert response.json == {"error": "Trio necesita de 3 a 6 jugadores."}


@pytest.mark.parametrize(
    ("count", "said"), [(0, "0 tríos ganados"), (1, "1 trío ganado"), (2, "2 tríos ganados")]
)
def test_plurals_are_spanish_too(member, count, said):
    play(member, [trio(number + 1, 0) for number in range(count)], "trio")
    assert said in member.get("/", headers={"Accept-Language": "es"}).text
