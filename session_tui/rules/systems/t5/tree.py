"""Which knowledges belong to which skills."""

from session_tui.common import names
from session_tui.common.text import key
from session_tui.rules.characters import Character
from session_tui.rules.systems.t5.tables import T5Tables

JOT = "JOT"


class Tree:
    """Answers what a name is: a skill, a knowledge of some skills, or one that stands alone."""

    def __init__(self, tables: T5Tables) -> None:
        self.tables = tables
        self.names = {name: name for name in (*tables.skills, *tables.knowledges)}
        self.names |= {o: names.exact(n, self.names) or n for o, n in tables.old_names.items()}
        self._parents = {
            key(name): [names.exact(parent, tables.skills) or parent for parent in parents]
            for name, parents in tables.knowledges.items()
        }

    def parents(self, name: str) -> list[str]:
        return self._parents.get(key(name), [])

    def knowledges(self, skill: str) -> list[str]:
        return sorted(name for name in self.tables.knowledges if skill in self.parents(name))

    def is_knowledge(self, name: str) -> bool:
        return key(name) in self._parents or self._family(name) is not None

    def is_specialised(self, name: str) -> bool:
        return self.is_knowledge(name) and not self.parents(name)

    def specialised(self, who: Character) -> list[str]:
        """The held knowledges that can be added to a check on another skill."""
        return [name for name in who.skills if self.is_specialised(name)]

    def is_default(self, name: str) -> bool:
        return names.exact(name, self.tables.defaults) is not None

    def cap(self, name: str) -> int:
        if (cap := self._family(name)) is not None:
            return cap
        return self.tables.caps.knowledge if self.is_knowledge(name) else self.tables.caps.skill

    def _family(self, name: str) -> int | None:
        family, slash, _ = name.partition("/")
        return self.tables.families.get(family) if slash else None

    def held(self, who: Character, name: str) -> dict[str, int]:
        """What a check on the name draws on: itself and its best parent, where they are held."""
        parents = [parent for parent in self.parents(name) if parent in who.skills]
        best = [max(parents, key=who.skills.__getitem__)] if parents else []
        levels = {held: who.skills[held] for held in (name, *best) if held in who.skills}
        return levels or ({} if who.flat is None else {"extra": who.flat})
