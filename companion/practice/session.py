"""One seat's practice game. The server's routes and the phone's engine both drive it, in the same way:

    session = Session(game_id, kind, setup, players, log)
    reply = session.answer("move", {"move": "draw", "after": "1"})
    while session.advance():
        pass

`answer` takes every tap, in the language of `rendering.set_language`, and never moves a bot.
`advance` makes one bot's move or one shuffle.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any, NamedTuple

from markupsafe import Markup

from companion.bots.choice import Choice
from companion.bots.review import Decision, review
from companion.bots.roster import LEVELS, find_bot
from companion.practice import preferences, retry
from companion.practice.answers import Form, number_in
from companion.practice.dealing import answers_for
from companion.practice.games import GAMES
from companion.practice.games.game import PracticeGame
from companion.practice.log import Log
from companion.practice.look_back import Step, key_moments
from companion.practice.rendering import gettext, render
from companion.practice.review import Review
from companion.practice.scene import Friends, Scene
from companion.practice.timeline import Timeline, Who
from companion.rules.engine import View
from companion.rules.errors import Illegal, Refusal
from companion.rules.fields import Json
from companion.rules.log import in_force
from companion.rules.practice import MOVE, move_entry

PLAY_FOR_ME = "expert"  # In place of a move, this asks for the expert's.
OK, REFUSED = 200, 409


class Reply(NamedTuple):
    html: Markup  # The element `#board`.
    status: int = OK
    at: int | None = None  # Give this back as `at` to see the same scene again.


def choose(kind: str, bot: str, view: View, seed: str | None) -> Choice:
    """With no seed, the bot's chance comes from the system and tells nothing of any deal."""
    return find_bot(kind, bot)(view, Random(seed))


def _run_here(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


@dataclass
class Session:
    id: str
    kind: str
    setup: Json
    people: Sequence[Who]  # By seat, with a name and a colour.
    log: Log
    seat: int = 0
    chosen: Form = field(default_factory=dict)  # Preferences. The action "preferences" changes them.
    beginner: bool = False  # This phone has not finished such a game.
    seed: str | None = None  # Decides every shuffle and every bot's move, so it must stay secret.
    run: Callable[..., Any] = _run_here  # Calls a slow function. The server does so in another process.
    friends: Friends = field(default_factory=Friends)
    member: bool = True  # The phone is in the game's group, and so may start or abandon games.
    seated: bool = True  # False for someone who looks back over another's game.
    decisions: Sequence[Decision] | None = None  # The seat's review, once it has been worked out.

    @property
    def game(self) -> PracticeGame:
        return GAMES[self.kind]

    @property
    def address(self) -> str:
        return f"/practice/{self.id}"

    @property
    def seq(self) -> int:
        return len(self.log.entries)

    @property
    def players(self) -> list[Who]:
        levels = self.log.match.levels
        return [who._replace(level=level) for who, level in zip(self.people, levels, strict=True)]

    @property
    def solo(self) -> bool:
        return len(self.log.match.people) == 1

    @property
    def preferences(self) -> Form:
        return preferences.in_force(self.kind, self.chosen, beginner=self.beginner)

    @property
    def set_up_answers(self) -> Form:
        """The set-up form's answers for another such game."""
        return answers_for(self.kind, self.setup)

    @property
    def can_advance(self) -> bool:
        """A bot is to move, or the cards are to be shuffled."""
        turn = self.log.match.state.turn
        return self.log.live and (turn is None or self.log.match.levels[turn] is not None)

    def answer(self, action: str, form: Form) -> Reply:
        """`action` is the last part of the tap's address: a key of `ACTIONS`. `form` holds its fields."""
        try:
            return ACTIONS[action](self, form)
        except Refusal as refusal:
            return self._board(form, refusal=gettext(refusal.reason) % refusal.details)._replace(
                status=REFUSED
            )

    def advance(self) -> bool:
        """Makes the next bot's move or shuffle, and says whether there was one."""
        if not self.can_advance:
            return False
        match = self.log.match
        seat, seed = match.state.turn, self.seed and f"{self.seed} {len(Timeline.of(match).steps)}"
        if seat is None:
            move = match.state.shuffle(Random(seed) if seed else SystemRandom())
        else:
            bot = LEVELS[self.kind][match.levels[seat] or "best"]
            move = self.run(choose, self.kind, bot, match.state.view(seat), seed).move
        assert move
        self.log.append(move_entry(move), by_player=False)
        return True

    def record(self) -> Json:
        """The game as `companion replay` reads it. It holds hidden cards until the game is over."""
        names, entries = [who.name for who in self.people], in_force(self.log.entries)
        return self.log.match.rules.record(self.kind, self.setup, names, entries)

    def review(self) -> Review:
        """The seat's review of the game. It is slow to work out unless `decisions` were given."""
        timeline = Timeline.of(self.log.match)
        if not timeline.state.outcome:
            raise Illegal("This game is still being played.")
        if self.decisions is None:
            self.decisions = self.run(review, self.record(), self.seat)
        return Review(self.kind, timeline, self.seat, [who.name for who in self.people], self.decisions)

    def options(self) -> Markup:
        """The dialog of preferences, which the page holds beside the board."""
        return render("practice/_options.html", session=self, game=self.game)

    def _board(self, form: Form, **extras: Any) -> Reply:
        return self.draw(self.scene(number_in(form, "at")), form, **extras)

    def _hint(self, form: Form) -> Reply:
        if self.log.match.state.turn != self.seat or number_in(form, "after") != self.seq:
            return self._board(form)
        return self.draw(self.scene(Scene.LATEST), form, hint=self._advice())

    def _move(self, form: Form) -> Reply:
        self._check_fresh(form)
        if self.log.match.state.turn != self.seat:
            raise Illegal("It is not your turn.")
        move = form.get("move", "")
        self.game.check_tap(self.log.match.state.view(self.seat), form, self.preferences)
        entry = move_entry(self._advice().move, assisted=True) if move == PLAY_FOR_ME else move_entry(move)
        self.log.append(entry, by_player=True)
        if self.log.match.state.turn is None:
            self.advance()
        return self.draw(self.scene(Scene.OWN_MOVE), {})

    def _undo(self, form: Form) -> Reply:
        self._check_fresh(form)
        moves = [entry for entry in in_force(self.log.entries) if entry["kind"] == MOVE]
        if not self.game.undo or not moves:
            raise Illegal("There is nothing there to undo.")
        last = next(name for name, entry in reversed([*self.log.entries.items()]) if entry is moves[-1])
        # Not by the player, since the move may have been made on their other phone.
        self.log.append({"kind": "undo", "of": last}, by_player=False)
        return self._board({})

    def _prefer(self, form: Form) -> Reply:
        self.chosen = preferences.valid(self.kind, {**self.chosen, **form})
        return self._board(form)

    def _look_back(self, form: Form) -> Reply:
        timeline, players = Timeline.of(self.log.match), self.players
        if not timeline.state.outcome:
            raise Illegal("This game is still being played.")
        step = Step.of(self.kind, timeline.states, players, number_in(form, "step") or 0)
        if not self.game.coach.critic:
            moments = key_moments(self.kind, timeline.states, self.seat, [who.name for who in players])
            return Reply(step.render(moments, self.seat, seated=self.seated))
        reviewed = self.review()
        if mistake := reviewed.find(number_in(form, "retry")):
            back = self.address if self.seated else f"{self.address}/review"
            return Reply(retry.board(reviewed, mistake, form, players, self.preferences, self.run, back))
        return Reply(step.render(reviewed.moments(), self.seat, seated=self.seated))

    def _costs(self, form: Form) -> Reply:
        return Reply(self.review().render(self.address))

    def _check_fresh(self, form: Form) -> None:
        if number_in(form, "after") != self.seq:
            raise Illegal("The game has moved on since then.")

    def _advice(self) -> Choice:
        """The expert's move from this seat's view. Asked twice, it says the same."""
        view, seed = (
            self.log.match.state.view(self.seat),
            f"{self.id} {len(Timeline.of(self.log.match).steps)}",
        )
        advice: Choice = self.run(choose, self.kind, LEVELS[self.kind]["best"], view, seed)
        return advice

    def scene(self, wanted: int | None) -> Scene:
        timeline = Timeline.of(self.log.match)
        return Scene.of(self.game, timeline, self.players, self.seat, wanted, self.preferences, self.friends)

    def draw(self, scene: Scene, form: Form, **extras: Any) -> Reply:
        states, names = scene.timeline.states, scene.context.names
        html = render(
            f"practice/{self.kind}/{'_finish' if scene.is_over else '_board'}.html",
            session=self,
            scene=scene,
            form=form,
            coach=self.game.coach,
            helpers=self.game.helpers,
            moments=key_moments(self.kind, states, self.seat, names) if scene.is_over else [],
            **extras,
        )
        return Reply(html, at=scene.number)


ACTIONS: Mapping[str, Callable[[Session, Form], Reply]] = {
    "": Session._board,
    "hint": Session._hint,
    "move": Session._move,
    "undo": Session._undo,
    "preferences": Session._prefer,
    "review": Session._look_back,
    "costs": Session._costs,  # Gives the finish's review panel, and no board.
}
