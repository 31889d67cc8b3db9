"""Sheets with a UPP, whose wounds lower End, Str and Dex."""

from msgspec.structs import replace

from session_tui.rules.characters import Character, Pool
from session_tui.rules.sheets import Sheets
from session_tui.rules.traveller import upp, wounds


class UppSheets(Sheets):
    def field_of(self, word: str) -> str | None:
        return "upp" if upp.looks_like_one(word) else None

    def with_field(self, who: Character, field: str, value: str) -> Character:
        return replace(who, scores=who.scores | upp.read(value))

    def field_value(self, who: Character, field: str) -> str:
        return upp.write(who.scores) if field == "upp" else ""

    def highest_score(self) -> int:
        return upp.HIGHEST

    def pool_sizes(self, who: Character) -> dict[str, int]:
        return {pool: who.scores[pool] for pool in wounds.POOLS}

    def wound_order(self, who: Character) -> list[Pool]:
        return wounds.order(self.pools(who))

    def condition(self, who: Character) -> str:
        return "down" if who.wounds and wounds.is_down(self.pools(who)) else ""

    def glance(self, who: Character) -> str:
        hurt = [f"{pool.name.title()} {pool}" for pool in self.pools(who) if pool.now < pool.full]
        return " ".join([*hurt, upp.write(who.scores)])

    def profile(self, who: Character) -> list[str]:
        given = self.given_scores(who)
        pools = {p.name: p for p in self.pools(who) if p.name in given or p.now < p.full}
        scores = (self.score_words(who, name, str(n)) for name, n in {**given, **pools}.items())
        whole = [f"UPP {upp.write(who.scores)}"] if given or not who.npc else []
        lines = [" · ".join([*whole, *scores])]
        return lines if who.flat is None else [*lines, f"Level {who.flat} in every other skill"]

    def score_words(self, who: Character, score: str, figure: str) -> str:
        """A score as the head of a sheet gives it."""
        return f"{score.title()} {figure}"
