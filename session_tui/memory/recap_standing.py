"""How a game session left the party: their wounds, their money, and what is still open."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from session_tui.campaign.events import Named, Posted, TaskStatus, Wounded
from session_tui.campaign.money import Account, credits
from session_tui.campaign.reports import is_overdue
from session_tui.campaign.threads import Thread
from session_tui.campaign.view import View
from session_tui.common.prose import listed
from session_tui.memory.recap_facts import Facts, is_secret
from session_tui.memory.recap_items import Item, Kind, sentence, with_remark
from session_tui.memory.recap_story import LIVE, Story
from session_tui.rules.traveller import calendar


def wounds(facts: Facts) -> Iterator[Item]:
    """Those of the party who fared alike share a sentence."""
    blows: dict[int, list[Wounded]] = defaultdict(list)
    causes: dict[int, dict[str, None]] = defaultdict(dict)
    for record in facts.records:
        if isinstance(wound := record.entry.event, Wounded) and wound.amount and not wound.heals:
            blows[wound.who.id].append(wound)
            causes[wound.who.id] |= dict.fromkeys(filter(None, [record.entry.remark]))
    alike: dict[str, list[str]] = defaultdict(list)
    for who in facts.end.party:
        state = facts.end.down.get(who.id, "hurt" if any(who.wounds.values()) else "")
        if not (taken := blows[who.id]):
            alike[f"{{is}} still {state}" if state else ""].append(who.name)
            continue
        worst = next((wound.condition for wound in reversed(taken) if wound.condition), "hurt")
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


def money(facts: Facts) -> Iterator[Item]:
    """What came in and went out, summed by reason, and then what is left."""
    sums: dict[tuple[bool, Account, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    touched: set[str] = set()
    for record in facts.records:
        if isinstance(posted := record.entry.event, Posted):
            touched |= {move.account.key for move in posted.moves}
            first, *payees = posted.moves
            if first.account.is_stock or not first.amount:
                continue
            account, to = first.account, listed((_owner(facts, m.account) for m in payees), "and")
            account = Account(account.purse, _owner(facts, account))
            secret = is_secret(record) or all(move.account.npc for move in posted.moves)
            does = "received" if first.amount > 0 else "paid"
            what = (to and f" {'each ' * bool(payees[1:])}to {to}", posted.reason)
            sums[secret, account, does][what] += abs(payees[0].amount if payees else first.amount)
    for key in sorted(sums, key=lambda key: (key[0], bool(key[1].purse), key[2] == "paid")):
        secret, account, does = key
        each = [with_remark(credits(n) + to, why) for (to, why), n in sums[key].most_common()]
        owner = account.name if account.purse else "The party"
        yield Item(Kind.MONEY, f"{owner} {does} {listed(each, 'and', len(each))}.", secret)
    yield from _balances(facts.end, touched)


def _owner(facts: Facts, account: Account) -> str:
    return facts.name(Named(account.purse, account.name)) if account.purse else "the party"


def _balances(view: View, touched: set[str]) -> Iterator[Item]:
    if Account().key in touched:
        balance = view.balance(Account())
        text = f"is {credits(-balance)} in debt" if balance < 0 else f"has {credits(balance)}"
        yield Item(Kind.BALANCE, f"The party now {text}.", _is_partly_secret(view, Account()))
    if stocks := [stock for stock in view.stocks if stock.key in touched]:
        left = listed((f"{view.balance(stock):,} {stock.name}" for stock in stocks), "and")
        secret = any(_is_partly_secret(view, stock) for stock in stocks)
        yield Item(Kind.BALANCE, f"In stock: {left}.", secret)


def _is_partly_secret(view: View, account: Account) -> bool:
    return bool(view.state.secret_holdings.of(account))


def still_open(facts: Facts, story: Story) -> Iterator[Item]:
    view = facts.end
    if view.state.fight:
        foes = facts.names(Named.of(who) for who, _ in view.order if who.npc)
        yield Item(Kind.OUTCOME, f"The fight{foes and f' with {foes}'} is not over.")
    for task in view.tasks:
        status = story.tasks[task.id][0] if task.id in story.tasks else TaskStatus.of(task)
        if status.status in LIVE:
            yield Item(Kind.THREAD, _unfinished(facts, status), task.secret, task.id)
    for thread in view.threads:
        yield Item(Kind.THREAD, sentence(thread.text, _terms(view, thread)), thread.secret)
    for clock in view.clocks:
        if clock.status == "running" and clock.filled:
            text = (
                f"The {clock.name.removeprefix('The ')} clock is at {clock.filled} of {clock.size}."
            )
            yield Item(Kind.THREAD, text, clock.secret or clock.hidden)


def _unfinished(facts: Facts, task: TaskStatus) -> str:
    sides, best = facts.crowd(task.totals), max(task.totals.values())
    leaders = [name for name, total in task.totals.items() if total == best]
    if task.status == "paused":
        return f"“{task.name}” is on hold."
    if len(task.totals) == 1:
        return f"“{task.name}” is still in the hands of {sides}."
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
    return f"{amount}{'next ' * bool(thread.every)}{due} on {date}"
