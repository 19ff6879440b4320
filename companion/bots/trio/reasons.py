"""Every reason that a Trio bot gives, with the names of its details. Hints put them into words."""

REASONS: dict[str, tuple[str, ...]] = {
    # The seat has seen every card of this trio, can reach them all, and wins by taking it.
    "sure_win": ("number",),
    # The same, but the game goes on.
    "sure_trio": ("number",),
    # The seat has seen this card, and it matches those that are face up.
    "known_match": ("number",),
    # The seat has seen this card, and opens with it. `percent` is the chance of finding the others.
    "known_start": ("number", "percent"),
    # The seat has not seen this card. `percent` is the chance that it matches those that are face up.
    "likely_match": ("number", "percent"),
    # The same, though the seat could turn a match of its own, which the table has not seen there.
    "own_match_last": ("number", "percent"),
    # The seat has not seen this card, and opens with it. `percent` is the chance of a trio this turn.
    "likely_trio": ("percent",),
    # The seat has not seen this card, and turns it to learn what it is.
    "explore": (),
    # The whole table has seen this card, so turning it gives nothing away.
    "give_nothing_away": (),
    # Only this seat or its team has seen this card. No reveal gives a trio even one time in four.
    "show_own": ("number",),
    # The same, but another reveal would give a trio `percent` of the time.
    "hold_back": ("number", "percent"),
    # The seat is sure of the trio `passed`, and leaves it, since rivals hold every number linked with it,
    "pass_useless": ("passed",),
    # or to try for the trio `number`, which would win,
    "pass_for_win": ("passed", "number", "percent"),
    # or since the table has not been shown all three,
    "pass_for_now": ("passed",),
    # or else because the expert values this reveal more.
    "pass_for_more": ("passed",),
    # In a swap: no card of the hand is nearer to the lowest or highest number still out.
    "tell_partner": ("number",),
    # Chosen by chance.
    "random": (),
}
