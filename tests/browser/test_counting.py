import pytest
from playwright.sync_api import expect

from tests import games
from tests.browser.chromium import assert_accessible, assert_fits

OPEN = """async (hand) => {
  const { version } = document.documentElement.dataset;
  const { countHand } = await import(`/static/${version}/js/table/hand/dialog.js`);
  window.entered = countHand(hand).catch(() => "rejected");
}"""
KEYS = "[...document.querySelectorAll('.counter button')].map((key) => key.getBoundingClientRect().toJSON())"


def tap(page, cards):
    for card in cards.split():
        box = page.locator(f"[data-card='{card}']").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_dialog(page, wild=3, joker=50):
    values = {"joker": joker, "wild": 20, "faces": [11, 12, 13]}
    page.evaluate(OPEN, {"wild": wild, "values": values, "name": "<b>x</b>"})
    page.locator("dialog[open].counter-dialog:not(.counter-resting)").wait_for()


def score(page):
    return page.locator(".counter-score b")


@pytest.mark.parametrize(
    ("width", "height", "scheme"), [(320, 568, "light"), (390, 664, "dark"), (664, 390, "light")]
)
def test_thirteen_cards_take_thirteen_taps_on_keys_that_stay_put(open_phone, invite, width, height, scheme):
    page = open_phone(invite, viewport={"width": width, "height": height}, color_scheme=scheme)
    open_dialog(page, wild=13)
    before = page.evaluate(KEYS)
    assert min(min(key["width"], key["height"]) for key in before) >= 44
    assert all(key["bottom"] <= height and key["right"] <= width + 0.5 for key in before)

    tap(page, "3C 4C 5C 10H 10H 10S JK KD 7T 8T 6D QS QH")
    expect(score(page)).to_have_text("6")
    assert page.evaluate(KEYS) == before
    assert_accessible(page)
    press(page, "Enter 6")
    assert page.evaluate("entered") == 6


def test_the_page_settles_going_out_and_slips_are_mended(page):
    page.goto("/hand")
    page.get_by_text("House rules").click()
    page.get_by_label("Joker").fill("25")
    assert_accessible(page)
    press(page, "3")
    said = page.get_by_role("main").get_by_role("status")
    expect(said).to_contain_text("Tap your cards")
    tap(page, "JK 8C 8C 8C")
    expect(said).to_contain_text("There is no third 8 of clubs.")
    tap(page, "KS")
    expect(said).to_contain_text("You can go out! Discard: K of spades.")
    assert_accessible(page)
    assert_fits(page, scrolls=False)
    tap(page, "4D")
    expect(said).to_contain_text("No room")

    press(page, "Remove")
    tap(page, "8C")
    expect(score(page)).to_have_text("46")
    page.locator("[data-held='KS']").tap()
    expect(score(page)).to_have_text("33")
    press(page, "Clear")
    press(page, "Undo")
    expect(score(page)).to_have_text("33")

    page.reload()
    page.get_by_role("link", name="Wild 3").click()
    press(page, "8")
    expect(score(page)).to_have_text("45")
    tap(page, "JK JK JK JK JK JK")
    expect(said).to_contain_text("There is no seventh joker.")


def test_the_page_counts_and_changes_its_wild_with_no_server(page):
    page.goto("/hand?wild=k&cards=5h,6♥,jk,qs&joker=25")
    page.context.set_offline(True)
    expect(score(page)).to_have_text("12")
    tap(page, "9C")
    expect(score(page)).to_have_text("21")
    page.get_by_role("link", name="Wild K").click()
    press(page, "3")
    expect(page.get_by_text("This round deals 3 cards. Remove the extra ones.")).to_be_visible()
    expect(score(page)).to_have_text("")
    page.locator("[data-held='6H']").tap()
    expect(score(page)).to_have_text("26")


def test_a_third_twin_is_counted_only_with_two_boxes(page):
    page.goto("/hand?wild=3&cards=8C+8C+8C")
    expect(page.get_by_text("There is no third 8 of clubs.")).to_be_visible()
    expect(score(page)).to_have_text("")
    page.get_by_role("link", name="Wild 3").click()
    page.get_by_text("House rules").click()
    page.get_by_label("Two boxes").check()
    press(page, "4")
    tap(page, "8C 8C")
    expect(page.get_by_text("Two boxes hold no more of that card.")).to_be_visible()
    page.reload()
    expect(score(page)).to_have_text("0")


def test_a_dialog_that_could_not_load_says_so_and_one_that_was_closed_keeps_its_cards(page):
    page.route("**/hand/dialog?*", lambda route: route.abort())
    page.evaluate(OPEN, {"wild": 3, "values": {"joker": 50, "wild": 20, "faces": [11, 12, 13]}, "name": "A"})
    assert page.evaluate("entered") == "rejected"
    page.unroute("**/hand/dialog?*")

    open_dialog(page)
    expect(page.get_by_role("dialog")).to_have_accessible_name("Count my hand: <b>x</b>")
    page.context.set_offline(True)
    tap(page, "4C 9D")
    expect(score(page)).to_have_text("13")
    page.keyboard.press("Escape")
    assert page.evaluate("entered") is None

    open_dialog(page)
    for key in ("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="5 of diamonds ×1")).to_be_focused()
    expect(score(page)).to_have_text("18")


def test_at_a_real_table_one_tap_enters_the_counted_score(page, member):
    game_id = games.start(member, joker=25)
    page.goto(f"/games/{game_id}")
    press(page, "Score round")
    press(page, "Count my hand")
    page.locator("dialog[open].counter-dialog:not(.counter-resting)").wait_for()
    tap(page, "JK 4H 9S KD")
    with page.expect_response(lambda response: response.request.method == "POST") as saved:
        press(page, "Enter 26")
    assert [entry["body"] for entry in saved.value.request.post_data_json["entries"]] == [
        games.score(1, 0, 26)
    ]
    assert saved.value.ok
