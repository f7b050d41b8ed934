"""Whether one person would make two requests in one call. The rules allow much that nobody would ask for."""

from authoring.composing.offers import Offer
from authoring.composing.references import references_in
from basics.english.dates import ISO_DATE
from basics.english.tool_sentences import ENDING_VERBS, PAUSING_VERBS, asks_for_more, verb_of
from basics.values import canonical_json, is_number
from domains.kit import Call, Domain
from domains.kit.diffs import diff
from validation.intents import Moment


def could_follow(domain: Domain, start: Moment, now: Moment, earlier: Call, offer: Offer) -> bool:
    """Return whether an offer makes sense after an earlier call: it neither repeats, undoes nor outlives that one."""
    call = offer.wish.call
    if call == earlier or _is_about_a_new_record(domain, start, call):
        return False
    if is_on_same_record(domain, earlier, call):
        if is_ending(earlier) or (call.tool == earlier.tool and offer.is_allowed):
            return False
        if _pull_apart(earlier, call) or _pull_apart(call, earlier):
            return False
    elif call.tool == earlier.tool and (subject_of(domain, call) is None or _books_a_day(domain, now, call)):
        return False
    return not _undoes(domain, start, now, call)


def is_on_same_record(domain: Domain, one: Call, other: Call) -> bool:
    """Return whether two calls are about the same record, other than the customer's own."""
    subject = subject_of(domain, one)
    return subject is not None and subject == subject_of(domain, other)


def is_on_same_matter(domain: Domain, one: Call, other: Call) -> bool:
    """Return whether two calls on one record also share their tool, or an entry of a list, such as an order's item."""
    if not is_on_same_record(domain, one, other):
        return False
    for name, entries in one.arguments.items():
        others = other.arguments.get(name)
        if isinstance(entries, list) and isinstance(others, list) and any(entry in others for entry in entries):
            return True
    return one.tool == other.tool


def move_a_figure_opposite_ways(domain: Domain, now: Moment, one: Call, other: Call) -> bool:
    """Return whether one call would raise a figure that the other would lower, so neither is a second choice."""
    rises = _figures_moved(domain, now, one)
    return any(rises.get(place, is_up) != is_up for place, is_up in _figures_moved(domain, now, other).items())


def is_ending(call: Call) -> bool:
    """Return whether a call ends its record, as cancelling does."""
    return verb_of(call.tool) in ENDING_VERBS


def ends_the_call(domain: Domain, offer: Offer) -> bool:
    """Return whether an offer is a transfer, or is refused under a clause that demands one."""
    if domain.kind_of(offer.wish.call.tool) == "handoff":
        return True
    return any(rule.instead and rule.clause in offer.forbidden_by for rule in domain.rules)


def subject_of(domain: Domain, call: Call) -> str | None:
    """Return the id of the first record that a call names, leaving the customer aside."""
    for _, ref, id in references_in(domain, call):
        if ref.path != domain.settings.customers:
            return id
    return None


def _figures_moved(domain: Domain, now: Moment, call: Call) -> dict[object, bool]:
    """Return, for the place of each figure that a call would change, whether it goes up."""
    moved: dict[object, bool] = {}
    for change in diff(now.state, domain.apply(now.state, call).after):
        if is_number(change.before) and is_number(change.after):
            moved[change.table, change.id, change.path] = change.after > change.before
    return moved


def _pull_apart(one: Call, other: Call) -> bool:
    """Return whether one call gives a record up, for good or for now, and the other asks for more of it."""
    return verb_of(one.tool) in ENDING_VERBS | PAUSING_VERBS and asks_for_more(other.tool)


def _books_a_day(domain: Domain, now: Moment, call: Call) -> bool:
    """Return whether a call has a date and names none of the customer's records. Two such bookings tend to clash."""
    for _, ref, id in references_in(domain, call):
        if ref.table != domain.settings.customers and not ref.inside and domain.owners(now.state, ref.table, id):
            return False
    return ISO_DATE.search(canonical_json(dict(call.arguments))) is not None


def _is_about_a_new_record(domain: Domain, start: Moment, call: Call) -> bool:
    """Whoever has just had a record made would have asked for it as they want it, and not have it changed."""
    for _, ref, id in references_in(domain, call):
        if ref.path != domain.settings.customers:
            return not domain.resolve(start.state, ref, id)
    return False


def _undoes(domain: Domain, start: Moment, now: Moment, call: Call) -> bool:
    original = {(change.table, change.id, change.path): change.before for change in diff(start.state, now.state)}
    if not original:
        return False
    for change in diff(now.state, domain.apply(now.state, call).after):
        place = (change.table, change.id, change.path)
        if place in original and original[place] == change.after:
            return True
    return False
