"""Results set apart from plain success and failure, which answers give as `spectacular`."""

from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Grade, Odds, Roll

SUCCESS = Grade("spectacular-success", "success", 1)
FAILURE = Grade("spectacular-failure", "failure", -1)
INTERESTING = Grade("spectacular-interesting", "interesting", 0)


class SpectacularNotation(Notation):
    graded = "Spectacular"

    def grade_name(self, roll: Roll) -> str:
        if roll.grade == INTERESTING.word:
            return f"Spectacularly Interesting {'success' if roll.success else 'failure'}"
        return f"{self.graded} {'Success' if roll.success else 'Failure'}"

    def grade_fields(self, grade: str) -> dict[str, object]:
        return {"spectacular": self.grades[grade].short if grade else None}

    def odds_fields(self, odds: Odds) -> dict[str, object]:
        chances = {self.grades[word].short: chance for word, chance in odds.grades.items()}
        return {
            "success": odds.success,
            "spectacular_success": chances[SUCCESS.short],
            "spectacular_failure": chances[FAILURE.short],
            "interesting": chances.get(INTERESTING.short, 0.0),
        }
