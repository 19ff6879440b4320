from datetime import date, timedelta

import pytest

from companion.exchange.importing.plan import plan_import
from companion.exchange.importing.questions import Reading
from tests.files import as_bytes, paper_rows


@pytest.mark.parametrize(("days_ahead", "pointed_out"), [(-400, False), (1, False), (3, True), (4000, True)])
def test_a_game_in_the_future_comes_in_and_is_pointed_out(store, group_id, days_ahead, pointed_out):
    day = date.today() + timedelta(days=days_ahead)
    plan = plan_import(group_id, as_bytes([[f"Five Crowns {day}"], *paper_rows()]), reading := Reading())
    assert [arrival.game.played_at.date() for arrival in plan.arrivals] == [day]
    assert (f"dated {day}, which is in the future" in "".join(reading.notes)) == pointed_out
