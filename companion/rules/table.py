"""What a game must offer in order to be scored at a real table."""

from typing import Any, Protocol

from companion.rules.fields import Json
from companion.rules.log import Ruleset


class TableRules(Ruleset, Protocol):
    def facts(self, options: Json) -> dict[str, Any]:
        """The rules as data, so that a phone with no signal only has to add up and look up."""
