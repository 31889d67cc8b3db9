"""Whispers, calls, wounds, fights, clocks, journeys, money and threads, in words."""

from collections.abc import Iterator, Sequence
from string import digits

from session_tui.campaign import events
from session_tui.campaign.money import credits
from session_tui.campaign.narration.rolls import dice_words
from session_tui.campaign.threads import Thread
from session_tui.common.prose import Line, listed
from session_tui.rules.traveller import calendar


def together(named: Sequence[events.Named]) -> str:
    """`Kara and Bram`, or for a numbered run `Goon1 to Goon6`."""
    names = [who.name for who in named]
    stem = names[0].rstrip(digits)
    first = int(names[0].removeprefix(stem) or 0)
    if names[2:] and names == [f"{stem}{first + n}" for n in range(len(names))]:
        return f"{names[0]} to {names[-1]}"
    return listed(names, "and", most=len(names))


def whisper_line(whisper: events.Whispered) -> Line:
    speaker = whisper.speaker.name if whisper.speaker else "The referee"
    hearer = whisper.hearer.name if whisper.hearer else "the referee"
    return [(f"{speaker} to {hearer}: ", "accent"), (whisper.text, "")]


def call_line(call: events.Called) -> Line:
    asked = "no longer asked" if call.withdrawn else "asked"
    words = ", ".join(filter(None, [call.words, "blind" if call.blind else ""]))
    return [
        (f"{together(call.who)} {'are' if call.who[1:] else 'is'} {asked} to roll ", ""),
        (call.skill[0].upper() + call.skill[1:], "strong"),
        (f" ({words})" if words else "", ""),
    ]


def wound_words(wound: events.Wounded) -> str:
    amount = "fully" if wound.amount is None else wound.amount
    reached = [(wound.pool, wound.now, wound.full), *wound.then]
    pools = ", ".join(f"{name} {now}/{full}" for name, now, full in reached)
    condition = f" · {wound.condition}" if wound.condition else ""
    return f"{wound.who.name} {'heals' if wound.heals else 'takes'} {amount}: {pools}{condition}"


def fight_lines(fight: events.FightChanged) -> Iterator[Line]:
    if fight.action == "end":
        yield [(f"⚑ The fight ends in round {fight.round}", "star")]
        return
    line: Line = [("A fight begins: " if fight.action == "start" else "Initiative: ", "accent")]
    for at, each in enumerate(sorted(fight.rolls, key=lambda roll: -roll.total)):
        line += [(f"{', ' if at else ''}{together(each.who)} ", ""), (str(each.total), "strong")]
        if each.roll:
            line.append((f" ({dice_words(each.roll)})", "aside"))
    yield line


def tick_line(tick: events.Ticked) -> Line:
    clock = tick.bar
    begins = "is prepared" if clock.prepared else "begins"
    does = {"start": begins, "tick": f"ticks {tick.by:+}", "edit": "is edited"}[tick.action]
    line: Line = [(clock.name, "strong"), (f" {does}: {clock}", "")]
    if clock.hidden and clock.filled is not None:
        line.append((" ◆ hidden", "secret"))
    return [*line, (" ⚑ full", "star")] if clock.status == "done" else line


def arrival_line(arrival: events.Arrived) -> Line:
    if arrival.seconds is None:
        return [(f"The world is {arrival.world.description}", "")]
    jump = "Jump" if arrival.parsecs is None else f"Jump-{arrival.parsecs}"
    line: Line = [
        (f"{jump} of {calendar.span(arrival.seconds)} to {arrival.world.description}", "")
    ]
    return [*line, (f" (hours: {dice_words(arrival.roll)})", "aside")] if arrival.roll else line


def posting_line(posted: events.Posted) -> Line:
    first, *others = posted.moves
    account, line = first.account, Line()
    if posted.due is not None:
        line.append((f"{_dates(posted.due, posted.times)}: ", "accent"))
    if others:
        to = listed((move.account.name or "the party" for move in others), "and", len(others))
        amount = account.amount(others[0].amount) + (" each" if others[1:] else "")
        paid = f"{account.name or 'The party'} pays {amount} to {to}"
        line.append((paid, ""))
    else:
        line.append((f"{account.name} " if account.name else "", "strong"))
        line.append((account.amount(first.amount, "+"), "good" if first.amount >= 0 else "bad"))
    line.append((f" · {posted.reason}" if posted.reason else "", ""))
    if first.balance is not None:
        line.append(
            (f" → {account.amount(first.balance)}", "bad" if first.balance < 0 else "strong")
        )
    if posted.roll:
        line.append((f" ({dice_words(posted.roll)})", "aside"))
    return [("◆ ", "secret"), *line] if all(move.account.npc for move in posted.moves) else line


def _dates(last: int, times: int) -> str:
    date = calendar.date(last)
    return f"Due {times:,} times, to {date}" if times > 1 else f"Due {date}"


def thread_line(changed: events.ThreadChanged) -> Line:
    thread = changed.thread
    if changed.action == "due":
        return [
            (f"{_dates(changed.last_date, changed.times)}: ", "accent"),
            (thread.text, "strong"),
        ]
    if changed.action == "done":
        return [("Done: ", "good"), (thread.text, "")]
    terms = ", ".join(thread_terms(thread))
    return [("Open: ", "accent"), (thread.text, ""), (f" ({terms})" if terms else "", "dim")]


def thread_terms(thread: Thread) -> Iterator[str]:
    """When a thread is due, how often, and for how much."""
    if thread.due is not None:
        hour = calendar.clock(thread.due)[:5]
        yield f"due {calendar.date(thread.due)} {hour}".removesuffix(" 00:00")
    if thread.every:
        yield f"every {calendar.span(thread.every)}"
    if thread.amount:
        yield credits(thread.amount, "+")
