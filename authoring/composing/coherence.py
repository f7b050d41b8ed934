"""Whether one person would make two requests in one call. The rules allow much that nobody would ask for."""

from authoring.composing.offers import Offer
from basics.english.descriptions import ENDING_VERBS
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
    elif call.tool == earlier.tool and subject_of(domain, call) is None:
        return False
    return not _undoes(domain, start, now, call)


def is_on_same_record(domain: Domain, one: Call, other: Call) -> bool:
    """Return whether two calls are about the same record, other than the customer's own."""
    subject = subject_of(domain, one)
    return subject is not None and subject == subject_of(domain, other)


def is_ending(call: Call) -> bool:
    """Return whether a call ends its record, as cancelling does."""
    return call.tool.split("_")[0] in ENDING_VERBS


def subject_of(domain: Domain, call: Call) -> str | None:
    """Return the id of the first record that a call names, leaving the customer aside."""
    for _, ref, id in domain.tools[call.tool].references(call.arguments):
        if ref.path != domain.settings.customers:
            return id
    return None


def _is_about_a_new_record(domain: Domain, start: Moment, call: Call) -> bool:
    """Whoever has just had a record made would have asked for it as they want it, and not have it changed."""
    for _, ref, id in domain.tools[call.tool].references(call.arguments):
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
