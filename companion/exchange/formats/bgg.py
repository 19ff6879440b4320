"""BoardGameGeek's plays XML, which other trackers write too. It is read as BG Stats plays."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from companion.exchange.formats.bgstats import MARKS_ARE_CLAIMS, read_bgstats
from companion.exchange.importing import ids
from companion.exchange.importing.incoming import Batch
from companion.exchange.importing.questions import Reading, Sentence
from companion.rules.errors import Malformed
from companion.rules.fields import Json

_DECLARATION = re.compile(r"<\?xml[^<>]*>")


def read_bgg(text: str, reading: Reading) -> Batch:
    try:
        # BoardGameGeek gives a hundred plays to a page, and pages get pasted one after another.
        root = fromstring(f"<pages>{_DECLARATION.sub('', text)}</pages>")
    except (ParseError, DefusedXmlException):
        raise Malformed("This XML is broken or cut short.") from None
    if not {"plays", "play"} & {page.tag for page in root}:
        raise Malformed("This XML is not a list of plays from BoardGameGeek.")
    games, players, plays = dict[str, Json](), dict[str, Json](), []
    copies = Counter[str]()
    for play in root.iter("play"):
        if play.get("incomplete") == "1" or play.get("nowinstats") == "1":
            reading.skip(Sentence("Plays that are marked as incomplete, or as not counting, are left out."))
            continue
        if play.get("quantity", "1") not in ("", "0", "1"):
            reading.note(Sentence("A play that was logged several times over comes in once."))
        item = next(play.iter("item"), Element("item"))
        game = f"{item.get('objectid')} {item.get('name')}"
        games[game] = {"id": game, "bggId": item.get("objectid"), "name": item.get("name")}
        seats = [_seat(player) for player in play.iter("player")]
        if {"1", "2"} & {seat["score"] for seat in seats}:  # No total is 1 or 2: these are marks or places.
            seats = [{**seat, "score": None} for seat in seats]
        players |= {seat["playerRefId"]: _player(seat["playerRefId"]) for seat in seats}
        told, key = _play(play, game, seats), play.get("id")
        if key in (None, "", "0"):  # Other trackers may not number their plays.
            copies[key := ids.source_key(told)] += 1
            key = f"{key} {copies[key]}"
        plays.append({**told, "uuid": key})
    file = {"games": list(games.values()), "players": list(players.values()), "plays": plays}
    return read_bgstats(file, reading, ids.BGG)


def _play(play: Element, game: str, seats: list[Json]) -> Json:
    return {
        "gameRefId": game,
        "playDate": play.get("date", ""),
        "playerScores": seats,
        "manualWinner": any(not seat["score"] for seat in seats),
        MARKS_ARE_CLAIMS: True,
        "comments": play.findtext("comments"),
        "durationMin": play.get("length"),
        "locationName": play.get("location"),
    }


def _seat(player: Element) -> Json:
    return {
        "playerRefId": player.get("name") or player.get("username") or "?",
        "score": player.get("score"),
        "winner": player.get("win") == "1",
        "startPlayer": player.get("startposition") == "1",
    }


def _player(name: str) -> Json:
    return {"id": name, "name": name, "isAnonymous": name.lower() in ("?", "anonymous player")}
