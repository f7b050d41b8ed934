"""The amounts of a call that a customer could ask to be told, or set a limit on."""

from authoring.composing.figures import minor_unit_of
from authoring.composing.phrasebook import AmountPhrasing, phrasebook_of
from basics.english.descriptions import is_name_of_money, spaced
from domains.kit import Domain
from validation.intents import Trial
from validation.intents.amounts import amount_at, record_before

_SMALLEST_AMOUNT = 11
"""A smaller number turns up in any conversation, so having to say it would test nothing."""


def amounts_of(domain: Domain, trial: Trial, *, costs_only: bool = False) -> list[tuple[AmountPhrasing, float]]:
    """Return each amount of an allowed call, with its value. A call that is not allowed has none."""
    if not trial.is_allowed:
        return []
    phrasings = phrasebook_of(domain).of_tool(trial.call.tool)
    named = list(phrasings.amounts)
    # A right agent would say $25 for 2500 cents, and the grader would miss that.
    if not phrasings.asks and not minor_unit_of(domain, trial.call.tool):
        named += _amounts_by_name(domain, trial)
    found = []
    for phrasing in named:
        amount = amount_at(domain, trial.outcome, phrasing.at)
        if amount is None or abs(amount.value) < _SMALLEST_AMOUNT:
            continue
        if not costs_only or (phrasing.is_cost and amount.value > 0):
            found.append((phrasing, amount.value))
    return found


def _amounts_by_name(domain: Domain, trial: Trial) -> list[AmountPhrasing]:
    """Return the call's derived arguments, and the fields of its result that are named like money and are new."""
    amounts = []
    for choice in domain.choices[trial.call.tool]:
        if choice.kind == "derived" and domain.derive(choice, trial.before.state, trial.call, trial.before.case):
            amounts.append(AmountPhrasing(at=f"arguments.{choice.arguments[0]}", words=f"the {spaced(choice.what)}"))
    result, before = trial.outcome.result, record_before(domain, trial.outcome) or {}
    if isinstance(result, dict):
        for name, value in result.items():
            is_new = value != before.get(name) and value not in trial.call.arguments.values()
            if is_new and name.isidentifier() and is_name_of_money(name):
                words = f"the new {spaced(name)}" if name in before else f"the {spaced(name)} for this"
                amounts.append(AmountPhrasing(at=f"result.{name}", words=words))
    return amounts
