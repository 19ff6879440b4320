"""Choosing a practice game and starting it, or playing one again."""

from datetime import datetime
from hashlib import sha256

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from companion.rules.errors import Illegal, Refusal
from companion.rules.fields import as_choice
from companion.rules.practice import LEVELS
from companion.rules.result import PLAYING
from companion.store.database import new_id
from companion.store.database.models import Game, Group
from companion.store.games.inputs import Person, as_time, clean_name, local_now
from companion.store.games.lookup import find_game
from companion.store.groups.links import SEAT
from companion.store.groups.players import players_of
from companion.web import access
from companion.web.practice import seating
from companion.web.practice.answers import whole
from companion.web.practice.coach import Form
from companion.web.practice.coaches import COACHES
from companion.web.practice.moves import table_time
from companion.web.practice.story import Story
from companion.web.presentation.language import explain

blueprint = Blueprint("practice_new", __name__, url_prefix="/practice")

# A name always means one level, so that a record against it means something.
_BOT_NAMES = {
    "gentle": ("Pip", "Momo", "Kiwi", "Bibi", "Tiko", "Lulo", "Fufu"),
    "baseline": ("Bolt", "Zuri", "Dado", "Kato", "Rumo", "Wix", "Nilo"),
    "best": ("Nova", "Vega", "Atlas", "Orion", "Lyra", "Mizar", "Rigel"),
}
_FRIEND = "friend"


@blueprint.get("")
@access.for_members
def choose(group: Group) -> str:
    return render_template(
        "practice/choose.html", coaches=COACHES, elsewhere=seating.on_other_phones(group.id)
    )


@blueprint.get("/new/<kind>")
@access.for_members
def form(group: Group, kind: str) -> str:
    return _form(group, kind, {**_last_answers(group, kind), **request.args})


@blueprint.post("/new/<kind>")
@access.for_members
def start(group: Group, kind: str) -> ResponseReturnValue:
    coach, answers, phone_id = COACHES.get(kind) or abort(404), request.form, _phone_id()
    # The form's token makes a double tap start one game.
    game_id = _id_from(phone_id, answers.get("token") or new_id())
    try:
        seats = whole(answers, "seats", coach.usual_seats, coach.seats[0], coach.seats[-1])
        players = [
            as_choice(answers.get(f"seat{seat}", LEVELS[0]), "level", (*LEVELS, _FRIEND))
            for seat in range(1, seats)
        ]
        bots = [None, *(None if player == _FRIEND else player for player in players)]
        people = [
            Person(_BOT_NAMES[level][bots[:seat].count(level)])
            if level
            else _person(group, answers.get(f"name{seat}", ""), seat)
            for seat, level in enumerate(bots)
        ]
        named = [person.name.casefold() for person in people if person.id]
        if len(set(named)) < len(named):
            raise Illegal("One player cannot take two seats.")
        options = {**coach.deal(answers, [person.name for person in people]), "bots": bots}
        game = seating.start(group.id, game_id, kind, options, people, _now(answers), {0: phone_id})
    except Refusal as refusal:
        return _form(group, kind, answers, explain(refusal)), 422
    screen = "practice_seats.seats" if _FRIEND in players else "practice.page"
    return redirect(url_for(screen, game_id=game.id), 303)


@blueprint.post("/<id:game_id>/rematch")
@access.for_game(SEAT, practice=True)
def rematch(game: Game) -> ResponseReturnValue:
    """Its id follows from the old game's, so friends who all ask for one meet at the same table."""
    if game.status == PLAYING:
        raise Illegal("This game is still being played.")
    story = Story.of(game)
    seat = seating.my_seat(story)
    if seat is None and not seating.is_member(game):
        abort(403)
    game_id = _id_from(game.id, "rematch")
    while (later := find_game(game_id)) and (later.status != PLAYING or later.deleted_at):
        game_id = _id_from(game_id, "rematch")
    coach, setup, (first_person, *friends) = story.coach, game.setup, story.match.people
    answers = {**coach.answers(setup), "first": str((setup.get("first", 0) + 1) % setup["seats"])}
    options = {**coach.deal(answers, story.names), "bots": setup["bots"]}
    people = [Person(seat.name, seat.player_id) for seat in game.seats]
    phones = seating.seated_phones(story) if friends else {first_person: _phone_id()}
    seating.start(game.group_id, game_id, game.kind, options, people, table_time(game), phones)
    return redirect(url_for("practice.page", game_id=game_id), 303)


def _form(group: Group, kind: str, answers: Form, problem: str | None = None) -> str:
    return render_template(
        f"practice/{kind}/new.html",
        kind=kind,
        coach=COACHES[kind],
        answers=answers,
        problem=problem,
        levels=LEVELS,
        regulars=[player.name for player in players_of(group.id) if not player.retired],
        token=new_id(),
    )


def _last_answers(group: Group, kind: str) -> Form:
    """The phone's player, and the table that it last played this game at, with bots for any friends."""
    coach = COACHES.get(kind) or abort(404)
    seats = (game.seats[seat] for game, seat in seating.earlier_games(group.id))
    answers = {"name0": next((seat.name for seat in seats if seat.player_id), "")}
    for game, _seat in seating.earlier_games(group.id, kind)[:1]:
        levels = {f"seat{seat}": level for seat, level in enumerate(game.setup["bots"]) if level}
        answers |= {"seats": str(game.setup["seats"]), **levels, **coach.answers(game.setup)}
    return answers


def _person(group: Group, name: str, seat: int) -> Person:
    """One of the group's players, a new one, or with no name a guest."""
    if not name.strip():
        return Person(gettext("Player %(number)s", number=seat + 1))
    name = clean_name(name)
    known = (player.id for player in players_of(group.id) if player.name.casefold() == name.casefold())
    return Person(name, next(known, None) or new_id())


def _now(answers: Form) -> datetime:
    return as_time(answers["at"], "at") if answers.get("at") else local_now()


def _phone_id() -> str:
    return access.visitor().phone_id or abort(403)


def _id_from(*parts: str) -> str:
    return sha256(" ".join(parts).encode(errors="replace")).hexdigest()[:16]
