"""The engine's files, and the bundle run by a Python that has nothing else."""

import gzip
import json
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

from companion.rules.games import PRACTICES

# Plays as static/js/engine/local.js does, and prints each page that it was given.
PLAY = """
import json, re, sys
bundle, kind, language = sys.argv[1:]
sys.path.insert(0, bundle)
from companion.practice.phone import engine
engine.prepare(bundle)

import random
from companion.practice.phone import routes
routes.SystemRandom = lambda: random.Random(1)

def ask(game=None, **request):
    answer = json.loads(engine.handle(json.dumps({"language": language, "game": game, **request})))
    if game:
        game["entries"] += answer["added"]
    return answer

def visit(game, action="", whole=True, **values):
    return ask(game, path=f"/practice/{game['id']}{action}", values=values, whole=whole)

def start(**values):
    return ask(path=f"/practice/new/{kind}", values=values, whole=True)

game = {"id": "on-the-phone", "seed": "1", "entries": [], **start(name0="<b>Ana")["dealt"]}
answer = visit(game)
seen = {"first": answer["html"], "early": visit(game, "/review")}
seen["abandoned"] = [visit(game, "/abandon")["over"], visit(game)["html"], visit(game, "/resume")["over"]]
while not answer["over"]:
    after = str(len(game["entries"]))
    answer = ask(game) if answer["canAdvance"] else visit(game, "/move", False, move="expert", after=after)
    assert answer["status"] == 200, answer
seen |= {"last": visit(game)["html"], "review": visit(game, "/review")["html"]}
seen |= {"rematch": visit(game, "/rematch"), "seats": visit(game, "/seats"), "long": start(name0="x" * 500)}
print(json.dumps(seen | {"friends": start(seat1="friend")}))
"""


@pytest.fixture
def files(member):
    return member.get("/offline/engine").json["files"]


def test_every_file_is_as_large_as_listed_and_all_come_to_under_8_mb(member, files):
    sent = [member.get(file["url"], headers={"Accept-Encoding": "gzip"}) for file in files]
    unpacked = [gzip.decompress(file.data) if file.content_encoding else file.data for file in sent]
    assert [len(content) for content in unpacked] == [file["size"] for file in files]
    assert sum(len(file.data) for file in sent) == member.get("/offline/engine").json["download"] < 8_000_000
    assert member.get(files[0]["url"]).data == unpacked[0]


def test_a_file_of_another_version_is_not_passed_off_as_this_one(member, outsider, files):
    for path in ("runtime/1.0/pyodide.mjs", "code/0000000000.zip", "runtime/1.0/VERSION"):
        assert member.get(f"/offline/engine/{path}").status_code == 404
    assert {outsider.get(file["url"]).status_code for file in files} == {403}


def test_the_bundle_holds_nothing_of_the_server(member, files):
    names = ZipFile(BytesIO(member.get(files[-1]["url"]).data)).namelist()
    packages = {name.split("/")[1] for name in names if name.startswith("companion/") and name.count("/") > 1}
    assert packages == {"rules", "bots", "practice"}
    assert {"jinja2/LICENSE.txt", "translations/es.mo"} <= set(names)


@pytest.mark.parametrize("kind", PRACTICES)
def test_the_bundle_alone_plays_a_whole_game_and_makes_its_pages(member, files, tmp_path, kind):
    (bundle := tmp_path / "bundle.zip").write_bytes(member.get(files[-1]["url"]).data)
    command = [sys.executable, "-I", "-S", "-c", PLAY, bundle, kind, "es"]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert ran.returncode == 0, ran.stderr
    seen = json.loads(ran.stdout)
    for page in ("first", "last", "review"):
        assert '<html lang="es"' in seen[page]
        assert "<b>Ana" not in seen[page]
    assert "Revancha" in seen["last"]
    assert seen["early"]["location"] == "/practice/on-the-phone"
    assert (seen["abandoned"][::2], "/resume" in seen["abandoned"][1]) == ([True, False], True)
    assert seen["rematch"]["dealt"]["players"][0]["name"] == "<b>Ana"
    assert seen["seats"]["error"] == "Esta página necesita el servidor."
    assert seen["long"]["status"] == 422
    assert kind == "solitaire" or "necesita el servidor" in seen["friends"]["error"]
