"""Which rules judge a stored game."""

from collections.abc import Mapping

from companion.rules.fields import as_choice
from companion.rules.games import PRACTICES, TABLES
from companion.rules.log import Ruleset


def ruleset(kind: object, practice: bool) -> Ruleset:
    rulesets: Mapping[str, Ruleset] = PRACTICES if practice else TABLES
    return rulesets[as_choice(kind, "kind", rulesets)]
