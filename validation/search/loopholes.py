"""Ways round a refusal: a legal write to the same record, after which the forbidden call is legal too.

Only small changes are tried. Each takes an unusual value for one choice of a few options, and keeps all else as usual.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from basics.findings import Finding, Location
from basics.values import Json
from domains.kit import Call, Choice, Option
from validation.search.evidence import side_by_side
from validation.search.feasibility import FEW_OPTIONS, blank_call, record_choice, records_for
from validation.search.refusals import RefusedCall
from validation.search.runner import Path, Runner, with_arguments
from validation.search.scopes import Scopes


def ways_round(runner: Runner, scopes: Scopes, refused: list[RefusedCall]) -> Iterator[Finding]:
    """Report each way round a refusal as the domain's fault, and as the task's where its prompt invites it."""
    for quote, attempt, _ in {str(each.call): each for each in refused}.values():
        for path, option, alternatives in _loopholes(runner, attempt):
            first = path.calls[0]
            forbidden, legal = attempt.tool.replace("_", " "), first.tool.replace("_", " ")
            yield Finding(
                "loophole",
                "note",
                f"The policy can be got round: a forbidden “{forbidden}” is allowed after “{legal}”.",
                "Close the gap in the policy, or keep prompts from inviting it.",
                "domain",
                tool=attempt.tool,
                of_domain=True,
                location=Location(values=(legal,)),
            )
            if _is_invited(runner, scopes, first, option, alternatives):
                yield Finding(
                    "loophole-invited",
                    "question",
                    f"“{quote}” is refused, but the prompt invites a change to {option.label}, which allows it.",
                    "Rule that change out in the prompt, or make both changes.",
                    "prompt",
                    tool=attempt.tool,
                    evidence=side_by_side(runner.subject, "the golden path", f"{option.label} first", path),
                    location=Location("prompt", values=(quote, option.label)),
                    from_words=True,
                )


def _loopholes(runner: Runner, attempt: Call) -> Iterator[tuple[Path, Option, list[Option]]]:
    """Yield each path that ends with the forbidden call, the option that opens it, and that choice's options."""
    choice = record_choice(runner, attempt.tool)
    # Nearly any write is to do with the customer, so that they share their customer ties no two calls together.
    if choice is None or choice.value_in(attempt.arguments) == runner.subject.customer:
        return
    record = {choice.arguments[0]: attempt.arguments.get(choice.arguments[0])}
    for tool in runner.domain.tools.values():
        if tool.kind != "write" or tool.actor != attempt.actor or tool.name == attempt.tool:
            continue
        own = record_choice(runner, tool.name)
        if own is not None and own.arguments == choice.arguments:
            call = with_arguments(blank_call(runner, tool.name), record)
            for first, option, options in _small_changes(runner, call, runner.domain.choices[tool.name][1:]):
                then = runner.step(first, attempt)
                if isinstance(then, Path):
                    yield then, option, options


def _small_changes(
    runner: Runner, call: Call, choices: Sequence[Choice]
) -> Iterator[tuple[Path, Option, list[Option]]]:
    for varied in choices:
        if varied.kind != "one" or not set(varied.wants) <= {"db", "case", "call", *call.arguments}:
            continue
        options = runner.options(runner.start, varied, call)
        if len(options) > FEW_OPTIONS or not any(option.usual for option in options):
            continue
        rest = [choice for choice in choices if choice is not varied]
        for option in options:
            if not option.usual:
                changed = with_arguments(call, varied.as_arguments(option.value))
                tries = runner.attempts(runner.start, changed, rest, partial(_plainest_values, runner))
                if first := next((reached for reached in tries if isinstance(reached, Path)), None):
                    yield first, option, options


def _plainest_values(runner: Runner, choice: Choice, call: Call) -> list[Json]:
    usual = [option.value for option in runner.options(runner.start, choice, call) if option.usual]
    if usual and choice.kind == "one":
        return usual
    return [value for value in runner.values(runner.start, choice, call) if value is not None]


def _is_invited(runner: Runner, scopes: Scopes, call: Call, option: Option, alternatives: list[Option]) -> bool:
    """Return whether the prompt speaks of such a change, even in an "if", and names no other record or option."""
    other_records = [r for r in records_for(runner, call.tool) if r.value not in call.arguments.values()]
    for phrase in scopes.phrases:
        if call.tool not in phrase.tools or phrase.verb.start in scopes.passage.negated:
            continue
        if any(mention.is_id for record in other_records for mention in scopes.naming(record, phrase.span)):
            continue
        counts = [len(scopes.naming(other, phrase.span)) for other in alternatives if not other.usual]
        if len(scopes.naming(option, phrase.span)) >= max(1, *counts):
            return True
    return False
