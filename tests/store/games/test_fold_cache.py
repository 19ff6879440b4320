from random import Random

from companion.rules.errors import Refusal
from companion.rules.five_crowns.sheet import Sheet
from companion.rules.games import TABLES
from companion.rules.log import Position, advance
from companion.store.database import db, utc_now, writing
from companion.store.games.fold_cache import Folded, folded
from companion.store.games.inputs import NewEntry
from companion.store.games.log import append
from companion.store.games.lookup import find_game
from tests.games import paper_game, score, scores, send, start


def outcome(step, *arguments):
    try:
        return step(*arguments)
    except Refusal as refusal:
        return str(refusal)


def test_keeping_positions_gives_what_replaying_the_whole_log_gives():
    rules, rng = TABLES["five-crowns"], Random(1)
    setup = rules.setup({}, 2)
    fold, reasons = Folded({}, {}, [Position(rules.start(setup))]), set()
    for number in range(600):
        entry = rng.choice(
            [
                score(rng.randint(1, 3), rng.randrange(2), rng.choice([0, 5]), rng.choice([None, 0, 5])),
                {"kind": "undo", "of": rng.choice([*fold.in_force, *list(fold.log)[-1:], "unknown"])},
            ]
        )
        expected = outcome(advance, rules, setup, fold.log, fold.position, entry)
        found = outcome(fold.then, f"entry-{number}", entry)
        if isinstance(found, Folded):
            fold, found = found, found.position
        else:
            reasons.add(found)
        assert found == expected
    assert len(fold.log) > len(fold.in_force) > 0
    assert any("depends on it" in reason for reason in reasons)


def test_an_undo_replays_only_what_followed_its_target_and_none_of_it_under_the_lock(
    app, member, monkeypatch
):
    game_id = start(member)
    ids = [entry["id"] for entry in send(member, game_id, *scores(paper_game()[:10]))["entries"]]
    locked, enter = [], Sheet.enter
    monkeypatch.setattr(
        Sheet, "enter", lambda *given: locked.append(db.session.info.get("writing")) or enter(*given)
    )
    with app.app_context():
        undos = [NewEntry({"kind": "undo", "of": target}) for target in (ids[-1], ids[-4], ids[-3])]
        assert append(find_game(game_id), undos).refusal is None
    assert (len(locked), any(locked)) == (3, False)


def test_a_log_that_is_read_again_keeps_the_entries_that_its_positions_were_made_from(app, member):
    game_id = start(member)
    send(member, game_id, score(1, 0, 5), score(1, 1, 0))
    with app.app_context():
        game = find_game(game_id)
        before = folded(game)
        with writing():
            game.updated_at = utc_now()
        after = folded(game)
    assert after is not before and after.position is before.position
    assert all(after.log[key] is body for key, body in before.log.items())
