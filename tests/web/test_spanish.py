import re
from collections import Counter

import pytest
from babel.messages.pofile import read_po

from companion.web.presentation.language import TRANSLATIONS, catalogue
from scripts.untranslated import forms, sentences, untranslated
from tests.games import play, trio

GAP = re.compile(r"%\(\w+\)[sd]|\{\w+\}")


def test_every_sentence_has_its_spanish():
    assert untranslated() == {}


def test_no_translation_is_left_over():
    said = {forms(sentence)[0] for sentence in sentences()}
    assert [
        message.id for message in catalogue("es") if message.id and forms(message.id)[0] not in said
    ] == []


def test_each_sentence_is_translated_once():
    counts = Counter()
    for path in (TRANSLATIONS / "es").glob("*.po"):
        with path.open("rb") as file:
            counts.update(forms(message.id)[0] for message in read_po(file) if message.id)
    assert [sentence for sentence, count in counts.items() if count > 1] == []


def test_a_translation_fills_the_same_gaps():
    for message in catalogue("es"):
        if message.id:
            english, spanish = (
                set(GAP.findall(" ".join(forms(text)))) for text in (message.id, message.string)
            )
            assert spanish == english, message.id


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
