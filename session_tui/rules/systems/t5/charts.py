"""The T5 tables in play, as the help screen shows them."""

from session_tui.rules.system import Chart
from session_tui.rules.systems.t5.tables import T5Tables
from session_tui.rules.systems.t5.tree import Tree


def charts(tables: T5Tables, tree: Tree) -> list[Chart]:
    results = [
        ("Success", "the dice come to no more than characteristic + skill + knowledge"),
        ("This Is Hard!", "+1D when the dice outnumber JOT + skill + knowledge"),
        ("Spectacular", "all ones succeed, all sixes fail, ones with sixes are Interesting"),
        ("Defaults", ", ".join(tables.defaults)),
    ]
    times = [(f"{number} {row.name}", str(row.duration)) for number, row in tables.time.items()]
    paces = [(word, f"{p.dice:+}D, time row {p.rows:+}") for word, p in tables.paces.items()]
    groups = [
        (group, ", ".join(name for name, its in tables.skills.items() if its == group))
        for group in dict.fromkeys(tables.skills.values())
    ]
    knowledges = [(skill, ", ".join(tree.knowledges(skill))) for skill in tables.skills]
    alone = [
        *(f"{family}/…" for family in tables.families),
        *filter(tree.is_specialised, tables.knowledges),
    ]
    return [
        Chart("Tasks", results),
        Chart("Difficulties", [(name, f"{dice}D") for name, dice in tables.difficulties.items()]),
        Chart("Time chart", times),
        Chart("Paces", paces),
        Chart("Skills", groups),
        Chart(
            "Knowledges",
            [*(row for row in knowledges if row[1]), ("Specialised", ", ".join(alone))],
        ),
    ]
