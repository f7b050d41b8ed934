"""Saying what a run of the generator left uncovered, why, and what would cover it."""

from collections import Counter

from authoring.composing import tools_under
from authoring.composing.phrasebook import has_several_transfers
from authoring.composing.sampling import askable_tools
from authoring.composing.survey import customers_of
from authoring.generating.aims import Aimer
from authoring.generating.building import MADE_ALREADY
from authoring.generating.stock import Stock
from authoring.generating.surveying import USUALLY_SURVEYED
from authoring.generating.targets import CLAUSE_KINDS, DEPENDENT, Gap, Target
from basics.english.plurals import counted

MISSED = "The tasks that were built for it came out otherwise."
_FAILURES_THAT_TELL = 3
"""Fewer failed tries than these may be bad luck."""
_NO_AMOUNT = "No request that was tried has such an amount. Name one under `amounts` in the domain's phrasings.toml."
_WHY_MISSED = {
    "condition": _NO_AMOUNT,
    "question": _NO_AMOUNT,
    "fallback": "No request that was tried has a second choice.",
    DEPENDENT: "No request that was tried changes whether a later one is allowed.",
}


def gaps_of(targets: list[Target], aimer: Aimer, is_full: bool) -> list[Gap]:
    """Return the gaps: customers who got no tasks, targets that no task covers, and clauses with no rule."""
    stock, plan = aimer.stock, aimer.plan
    gaps = [Gap(counted(count, "customer"), reason) for reason, count in stock.obstacles.items()]
    for target in targets:
        if not aimer.covered[target] and not _is_a_boundary_of_nothing(target, stock):
            reason = _why_missed(target, aimer, is_full) if aimer.can_reach(target) else _why_no_offer(target, stock)
            gaps.append(Gap(str(target), reason))
    if not (plan.clauses or plan.tools or plan.outcomes or plan.like):
        for clause in stock.domain.clauses_for_people:
            gaps.append(Gap(clause.id, "No rule checks the clause, so no case of it can be proved."))
    return gaps


def _is_a_boundary_of_nothing(target: Target, stock: Stock) -> bool:
    """A clause about a status or a flag has two sides, but no case is nearer to the other side than any other is."""
    if target.kind not in ("just allows", "just forbids") or target.name in stock.thresholds:
        return False
    return not any(stock.by_target[Target(kind, target.name)] for kind in ("just allows", "just forbids"))


def _why_missed(target: Target, aimer: Aimer, is_full: bool) -> str:
    failures = aimer.failures.get(target, [])
    if is_full and len(failures) < _FAILURES_THAT_TELL:
        return "The count was reached first. Ask for more tasks."
    if not failures:
        return "It was not reached."
    [(commonest, _)] = Counter(failures).most_common(1)
    if commonest not in (MISSED, MADE_ALREADY):
        return commonest
    if target.kind == "size":
        return "No customer who was tried has enough records for so many requests."
    return _WHY_MISSED.get(target.name, commonest) if target.kind == "feature" else commonest


def _why_no_offer(target: Target, stock: Stock) -> str:
    domain, among = stock.domain, f"among the {counted(stock.surveyed, 'customer')} tried"
    if stock.obstacles and not stock.offers:
        return stock.obstacles.most_common(1)[0][0]
    is_of_a_clause = target.kind in CLAUSE_KINDS
    tools = tools_under(domain, target.name) if is_of_a_clause else [target.name, target.other]
    for tool in tools:
        if tool in stock.problems:
            return stock.problems[tool]
    if is_of_a_clause and not tools:
        return "The clause only binds steps that the agent takes unasked."
    remedy = "Add a record that makes such a case."
    if stock.surveyed < min(len(customers_of(domain, stock.plan.seed)), USUALLY_SURVEYED):
        remedy = "Ask for more tasks, and more customers are tried."
    if target.kind in ("just allows", "just forbids"):
        return f"No case {among} is within one day or one unit of the threshold. {remedy}"
    if is_of_a_clause:
        return (
            f"No request is on this side of the clause, {among}. {remedy} "
            "A clause that only governs what the agent works out forbids no request."
        )
    if target.kind == "pair":
        return f"Nobody {among} can have both done."
    if target.kind == "tool":
        return f"The tool and the rules allow it for nobody {among}. {remedy}"
    if target == Target("outcome", "transfer") and all(tool.kind != "handoff" for tool in domain.tools.values()):
        return "The domain has no tool that transfers a call."
    if target == Target("outcome", "transfer") and all(tool.kind != "handoff" for tool in askable_tools(domain)):
        if has_several_transfers(domain):
            return "The domain has several ways to transfer a call. Say what each is for, in its phrasings.toml."
        return "No clause says when to transfer a call. Add one to the policy."
    if target.kind == "outcome" and target.name != "allowed" and all(offer.is_allowed for offer in stock.offers):
        return f"No rule forbids any request {among}. Give a clause a rule, or add a record that one forbids."
    return _WHY_MISSED.get(target.name, f"No such request was found {among}.")
