"""Several phones tap at random through lost connections. No stored score may belong to anyone unnamed."""

from random import Random

import pytest

from tests.browser.tables import claim, expect_totals, sit_at, without_rests
from tests.games import FAMILY, start

SEED, TAPS = 2, 260
OWNERS = [None, None, "Luis", "Iñigo"]
# When `deaf`, requests arrive and their answers do not.
NETWORK = """{
    const send = fetch;
    self.network = "up";
    self.fetch = async (...request) => {
        const answer = network === "down" ? undefined : await send(...request);
        if (network !== "up") throw new TypeError("No connection");
        return answer;
    };
}"""
# Reads the screen and taps in one step, so that no news can come between the two.
TAP = """([luck, choice, newcomer, onlyAnswer]) => {
    const usable = (control) => control.offsetParent && !control.disabled;
    const all = (selector) => [...document.querySelectorAll(selector)].filter(usable);
    const text = (selector) => document.querySelector(selector).textContent.trim();
    const waiting = () => Object.keys(localStorage).filter((key) => key.includes("waiting:"));
    const odds = {
        question: [[1, "#answers button"]],
        seating: [[0.6, "#join .primary"], [0.8, "#seated button"], [1, "#seating [data-do=close]"]],
        menu: [[1, "[data-do=seating], #menu [data-do=close]"]],
        play: [[0.5, "[data-do=score-round]"], [0.68, "[data-do=went-out], [data-do=next-round]"],
            [0.85, ".player, [data-do=next-turn]"], [0.89, "[data-do=undo]"], [0.93, "[data-do=sheet]"],
            [1, "[data-do=menu]"]],
        asking: [[1, ".player"]],
        entry: [[0.75, "[data-do=quick]"], [0.9, ".cell"], [0.95, "[data-do=undo]"],
            [1, "[data-do=leave-entry]"]],
        sheet: [[0.4, "#sheet .cover"], [1, "[data-do=sheet]"]],
        finish: [[1, "[data-do=sheet]"]],
    };
    const asking = all(".asking").length ? "asking" : undefined;
    const view = document.querySelector("dialog[open]")?.id ?? asking ?? document.body.dataset.view;
    if (onlyAnswer && view !== "question") {
        document.querySelector("dialog[open]")?.close();
        return {waiting: waiting().length};
    }
    const controls = all(odds[view].find(([limit]) => luck < limit)[1]);
    const control = controls[Math.floor(choice * controls.length)];
    if (!control) return {};
    document.querySelector("#newcomer").value = newcomer;
    const clash = view === "question" && text("#question-text").match(/^Round (\\d+), (.+?): this phone/);
    const [round, name] = clash ? clash.slice(1) : [
        text("#heading").match(/\\d+/)?.[0],
        view === "asking" ? control.querySelector('.name').textContent
            : view === "play" ? text("#going-out")
            : text("[data-slot=prompt]").replace("Score for ", ""),
    ];
    const before = waiting();
    control.click();
    const made = waiting().filter((key) => !before.includes(key)).map((key) => key.split(":").at(-1));
    const chose = view === "asking" || control.matches(".cell, .cover, [data-do=undo]");
    const opened = control.dataset.do === "score-round";
    return {made, round: Number(round), name, chose, view, opened, waiting: 1};
}"""


def test_every_stored_score_belongs_to_the_name_that_was_on_the_screen(open_phone, invite, member):
    rng, game = Random(SEED), start(member)
    phones = [open_phone(invite) for _ in OWNERS]
    for phone, owner in zip(phones, OWNERS, strict=True):
        without_rests(phone)
        phone.add_init_script(NETWORK)
        sit_at(phone, game)
        claim(phone, owner or "The whole table")
    shown, chose_another = {}, dict.fromkeys(phones, False)

    def tap(phone, only_answer=False):
        owner = OWNERS[phones.index(phone)]
        newcomer = rng.choice(["Eva", "Pau", "Sol"])
        seen = phone.evaluate(TAP, [rng.random(), rng.random(), newcomer, only_answer])
        chose_another[phone] = seen.get("chose") or (chose_another[phone] and not seen.get("opened"))
        for entry in seen.get("made", ()):
            allowed = owner in (None, seen["name"]) or chose_another[phone] or seen["view"] == "question"
            shown[entry] = (seen["round"], seen["name"] if allowed else f"{owner}, who chose nobody else")
        return seen.get("waiting")

    for _ in range(TAPS):
        phone = rng.choice(phones)
        if rng.random() < 0.12:
            phone.evaluate("(state) => { network = state }", rng.choice(["up", "up", "down", "deaf"]))
        tap(phone)
    for phone in phones:
        phone.evaluate("network = 'up'; dispatchEvent(new Event('online'))")
        for _ in range(600):
            if not tap(phone, only_answer=True):
                break
            phone.wait_for_timeout(30)
        else:
            pytest.fail("Entries are still waiting.")

    news = member.get(f"/games/{game}/entries").json
    undone = {entry["body"].get("of") for entry in news["entries"]}
    hands = [e for e in news["entries"] if e["body"]["kind"] in ("score", "out") and e["id"] not in undone]
    names = [player["name"] for player in news["players"]]
    assert len(hands) > 12
    assert len({hand["by"] for hand in hands}) == len(phones)
    assert names[: len(FAMILY)] == FAMILY
    stored = [(hand["body"]["round"], names[hand["body"]["seat"]]) for hand in hands]
    assert stored == [shown[hand["id"]] for hand in hands]
    totals = sit_at(open_phone(invite), game).locator("#sheet-totals > td").all_text_contents()
    for phone in phones:
        expect_totals(phone, *totals)
