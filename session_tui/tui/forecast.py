"""A task's forecast in a few rows, for the Modifiers pane and the task forms."""

from session_tui.campaign import reports
from session_tui.campaign.view import View
from session_tui.common.prose import Line, percent
from session_tui.rules.tasks import Task
from session_tui.tui.typesetting import clipped, spread, wrapped


def forecast_rows(view: View, task: Task, width: int) -> list[Line]:
    outlook = view.forecast(task)
    facts = [
        view.rules.rating(task),
        f"target {task.target}",
        reports.time_to_go(view, task, outlook),
    ]
    rows = wrapped([(" · ".join(filter(None, facts)), "strong")], width, 2)
    for at, side in enumerate(task.sides):
        plan = view.side_plan(task, side)
        chance = f"wins {percent(outlook.chances[at]):>4}" if outlook and task.in_doubt else ""
        figures: Line = [(f"{view.notation.brief(plan) if plan else ''}  ", ""), (chance, "accent")]
        rows.append(spread([(side.name, ""), (f" {side.skill}", "dim")], figures, width))
    if outlook and (expiry := 1 - sum(outlook.chances)) > 1e-9 and task.limit:
        rows.append(
            clipped([(f"Expires after round {task.limit}: {percent(expiry)}", "dim")], width)
        )
    return rows
