"""`companion hand`: count a Five Crowns hand."""

import json
from collections.abc import Iterator
from typing import Any

import click

from companion.cli._option_flags import given, option_flags
from companion.rules.errors import Refusal
from companion.rules.five_crowns.cards import read_cards
from companion.rules.five_crowns.house import CARD_VALUES, read_rank, read_values
from companion.rules.five_crowns.solver import Solution, solve


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option(
    "--wild", "wild_rank", required=True, metavar="RANK", help="The round's wild: 3 to 10, J, Q or K."
)
@click.option("--discard", is_flag=True, help="First throw away the best card.")
@option_flags({"House rule": CARD_VALUES})
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(cards: tuple[str, ...], wild_rank: str, discard: bool, as_json: bool, **costs: Any) -> None:
    """Count a Five Crowns hand: its lowest score and the melds.

    A card is a rank (3 to 10, J, Q, K) and a suit (C, D, H, S, or T for stars); a joker is JK.
    With - for CARDS, each line of standard input is a hand and gets one line in answer.

    \b
    Example: companion hand --wild K 5H 6H JK 3C JD
    """
    rank = read_rank(wild_rank)
    values = read_values(given(costs))

    def answer(hand: str, separator: str) -> str:
        solution = solve(read_cards(hand), rank, values, discard=discard)
        return json.dumps(solution.as_json()) if as_json else separator.join(_in_words(solution))

    if cards != ("-",):
        click.echo(answer(" ".join(cards), "\n"))
        return
    for number, line in enumerate(click.open_file("-", encoding="utf-8-sig", errors="replace"), 1):
        try:
            if line.strip():
                click.echo(answer(line, "; "))
        except Refusal as refusal:
            raise click.ClickException(f"line {number}: {refusal}") from refusal


def _in_words(solution: Solution) -> Iterator[str]:
    if solution.discard:
        yield f"Discard: {solution.discard}"
    for meld in solution.melds:
        yield f"Meld: {' '.join(meld)}"
    if solution.left:
        yield f"Left: {' '.join(solution.left)}"
    yield f"Score: {solution.score}" + (" (goes out)" if solution.goes_out else "")
