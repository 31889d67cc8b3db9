"""How a game session left the party: their wounds, their money, and what is still open."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from session_tui.campaign.events import Named, Posted, TaskStatus, Wounded
from session_tui.campaign.money import Account, credits
from session_tui.campaign.reports import is_overdue
from session_tui.campaign.threads import Thread
from session_tui.campaign.view import View
from session_tui.common.prose import listed
from session_tui.memory.recap_facts import Facts
from session_tui.memory.recap_items import Item, Kind, capitalised, sentence, with_remark
from session_tui.memory.recap_story import LIVE, Story
from session_tui.rules.traveller import calendar


def wounds(facts: Facts) -> Iterator[Item]:
    """Who was hurt, and how they are now. Those who fared alike share a sentence."""
    causes: dict[int, dict[str, None]] = defaultdict(dict)
    for record in facts.records:
        if isinstance(wound := record.entry.event, Wounded) and wound.amount and not wound.heals:
            causes[wound.who.id] |= dict.fromkeys(filter(None, [record.entry.remark]))
    alike: dict[str, list[str]] = defaultdict(list)
    for who in facts.end.party:
        state = facts.end.down.get(who.id, "hurt" if any(who.wounds.values()) else "")
        if who.id not in causes:
            alike[f"{{is}} still {state}" if state else ""].append(who.name)
            continue
        worst = facts.worst.get(who.id, "hurt")
        cause = "; ".join(causes[who.id]).replace("{", "{{").replace("}", "}}")
        happened = with_remark("went down" if worst == "down" else f"{{was}} {worst}", cause)
        if not state:
            now = "but {has} recovered"
        elif state == worst:
            now = "and {has} yet to recover"
        else:
            now = f"and {{is}} still {state}"
        alike[f"{happened}, {now}"].append(who.name)
    for fate, names in alike.items():
        forms = ("are", "were", "have") if names[1:] else ("is", "was", "has")
        if fate := fate.format_map(dict(zip(("is", "was", "has"), forms, strict=True))):
            yield Item(Kind.WOUND, f"{listed(names, 'and')} {fate}.")


class _Flow(NamedTuple):
    """The payments that share a sentence. These sort in the order in which they are told."""

    secret: bool
    personal: bool
    """Whether the purse is a character's."""
    owner: str
    outgoing: bool


class _Payment(NamedTuple):
    """What the lines that are summed have in common."""

    way: str
    to: str
    reason: str


def money(facts: Facts) -> Iterator[Item]:
    """What came in and went out, summed by reason, and then what is left."""
    sums: dict[_Flow, Counter[_Payment]] = defaultdict(Counter)
    touched: set[str] = set()
    for record in facts.records:
        if not isinstance(posted := record.entry.event, Posted):
            continue
        first, *payees = posted.moves
        account = first.account
        is_new = account.key not in touched and not facts.start.balance(account)
        touched |= {move.account.key for move in posted.moves}
        if account.is_stock or not first.amount:
            continue
        if first.amount > 0:
            way = "began with" if is_new and posted.outright and not posted.reason else "received"
        else:
            way = "handed over" if payees else "paid"
        secret = record.is_secret or all(move.account.npc for move in posted.moves)
        owner = _owner(facts, account) if account.purse else "The party"
        to = listed((_owner(facts, move.account) for move in payees), "and")
        if payees:
            to = f" each to {to}" if len(payees) > 1 else f" to {to}"
        flow = _Flow(secret, bool(account.purse), owner, outgoing=first.amount < 0)
        sums[flow][_Payment(way, to, posted.reason)] += abs(posted.moves[-1].amount)
    for flow in sorted(sums):
        yield Item(Kind.MONEY, f"{flow.owner} {_payments(sums[flow])}.", flow.secret)
    yield from _balances(facts.end, touched)


def _payments(sums: Counter[_Payment]) -> str:
    """`paid Cr 200 (fuel) and Cr 50, and handed over Cr 10 to Kara`, with the largest first."""
    ways: dict[str, list[str]] = {payment.way: [] for payment in sums}
    for (way, to, reason), amount in sums.most_common():
        ways[way].append(with_remark(credits(amount) + to, reason))
    return ", and ".join(f"{way} {listed(each, 'and', len(each))}" for way, each in ways.items())


def _owner(facts: Facts, account: Account) -> str:
    return facts.name(Named(account.purse, account.name)) if account.purse else "the party"


def _balances(view: View, touched: set[str]) -> Iterator[Item]:
    if Account().key in touched:
        balance = view.balance(Account())
        text = (
            f"is now {credits(-balance)} in debt" if balance < 0 else f"now has {credits(balance)}"
        )
        yield Item(Kind.BALANCE, f"The party {text}.", _is_partly_secret(view, Account()))
    if stocks := [stock for stock in view.stocks if stock.key in touched]:
        left = listed((f"{view.balance(stock):,} {stock.name}" for stock in stocks), "and")
        secret = any(_is_partly_secret(view, stock) for stock in stocks)
        yield Item(Kind.MONEY, f"In stock: {left}.", secret)


def _is_partly_secret(view: View, account: Account) -> bool:
    return bool(view.state.secret_holdings.of(account))


def still_open(facts: Facts, story: Story) -> Iterator[Item]:
    view = facts.end
    if view.state.fight:
        foes = facts.names(Named.of(who) for who, _ in view.order if who.npc)
        yield Item(Kind.OUTCOME, f"The fight{foes and f' with {foes}'} is not over.")
    for thread in (thread for thread in view.threads if not thread.paid):
        text = sentence(thread.text, _terms(view, thread))
        yield Item(Kind.THREAD, text, thread.secret)
    for task in view.tasks:
        went_on = task.id in story.tasks
        status = story.tasks[task.id][0] if went_on else TaskStatus.of(task)
        if status.status in LIVE:
            chart = task.id if went_on else 0
            yield Item(Kind.THREAD, _unfinished(facts, status), task.secret, chart)
    for clock in view.clocks:
        if clock.status == "running" and clock.filled:
            text = f"The clock “{clock.name}” is at {clock.filled} of {clock.size}."
            yield Item(Kind.THREAD, text, clock.secret or clock.hidden)


def _unfinished(facts: Facts, task: TaskStatus) -> str:
    sides, best = facts.crowd(task.totals), max(task.totals.values())
    leaders = [name for name, total in task.totals.items() if total == best]
    if task.status == "paused":
        return f"“{task.name}” is on hold."
    if len(task.totals) == 1:
        return capitalised(f"{sides} has yet to finish “{task.name}”.")
    if leaders[1:]:
        return f"“{task.name}” goes on between {sides}."
    others = facts.crowd(name for name in task.totals if name not in leaders)
    return f"“{task.name}” goes on, with {facts.crowd(leaders)} ahead of {others}."


def _terms(view: View, thread: Thread) -> str:
    if thread.due is None:
        return ""
    date = calendar.date(thread.due)
    if is_overdue(view, thread):
        return f"overdue since {date}"
    amount = f"{credits(abs(thread.amount))} " if thread.amount else ""
    due = "expected" if thread.amount > 0 else "due"
    return f"{amount}next {due} on {date}" if thread.every else f"{amount}{due} on {date}"
