"""Verifying the witness `composed`: the prompt is the intent's, word for word, and the golden path meets the intent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from basics.english.money import read_amount
from basics.english.phrasings import PhrasingError
from basics.findings import Finding, Location, digest_of
from basics.values import Json, patched
from domains.kit import changed_records
from domains.kit.tool_errors import ChoiceFailed, DomainUnavailable
from task_format import After, Ask, Patch, Task, ToolCall
from task_format.intent import Intent
from validation.intents.deriving import Derivation, DerivedRequest, derive
from validation.intents.picking import same
from validation.intents.rendering import prompt_of
from validation.intents.trying import Unprovable
from validation.subject import Subject

_FIX = "Undo the edit, or compose the task again. To go on by hand, remove the task's intent."


@dataclass(frozen=True)
class Verification:
    """A verification says whether a task's intent vouches for it, with the findings that say why not."""

    is_witness: bool = False
    findings: tuple[Finding, ...] = ()


def verify_intent(subject: Subject) -> Verification:
    """Derive the prompt and the outcome from the task's intent again, and compare the task with both."""
    intent = subject.task.intent
    if intent is None:
        return Verification()
    try:
        derivation = derive(intent, subject.domain, subject.replay.start)
    except DomainUnavailable:
        raise
    except Unprovable as error:
        return _unprovable(str(error))
    except ChoiceFailed as error:
        # An edited intent can hand the domain's choices values that they were never written for.
        return _unprovable(error.problem)
    except Exception as error:
        return _unprovable(f"The domain's code stopped with {error!r}.")
    findings = list(_departures(subject, intent, derivation))
    if lapse := _lapse(subject, intent) or _lapse_beside_the_words(subject.task, intent):
        message = f"This task was composed, but {lapse}, so its intent no longer vouches for it."
        fix = "Have it read like any other task, or compose it again."
        findings.append(Finding("intent-reworded", "note", message, fix, "prompt", location=Location("prompt")))
    return Verification(not findings, tuple(findings))


def setup_digest(setup: Sequence[After | Patch | ToolCall]) -> str:
    """Return a hash of a set-up. Patches count by what they come to together."""
    patch: Json = {}
    others = []
    for entry in setup:
        if isinstance(entry, Patch):
            patch = patched(patch, entry.patch)
        else:
            others.append(entry.model_dump(mode="json", exclude_defaults=True))
    return digest_of([patch, others])


def _unprovable(reason: str) -> Verification:
    message = f"No single outcome follows from the task's intent. {reason}"
    return Verification(findings=(Finding("intent-unprovable", "error", message, _FIX, "intent"),))


def _lapse(subject: Subject, intent: Intent) -> str:
    """Return what has been edited since the task was composed, or nothing."""
    if intent.seal != intent.due_seal:
        return "the intent has been edited"
    try:
        composed = prompt_of(intent)
    except PhrasingError:
        return "its phrasings no longer fit the intent"
    # A spreadsheet or an editor may wrap lines. Only the words count, and the part that each stands in.
    for part, text in composed.model_dump().items():
        if getattr(subject.task.prompt, part).split() != text.split():
            return "the prompt has been reworded"
    return ""


def _lapse_beside_the_words(task: Task, intent: Intent) -> str:
    """Return what has been edited that the proof does not cover, or nothing."""
    if intent.setup and intent.setup != setup_digest(task.setup):
        return "its set-up has been changed"
    needed = {"state", "must_say"} if task.must_say else {"state"}
    has_other_parts = "calls" in task.grade_on or not needed <= set(task.grade_on)
    # What an import brought can keep a tool from the customer, or change how calls are compared.
    if has_other_parts or task.assertions or task.must_not_say or task.imported:
        return "its grading has been changed"
    return ""


def _departures(subject: Subject, intent: Intent, derivation: Derivation) -> Iterator[Finding]:
    task, domain, replay = subject.task, subject.domain, subject.replay
    if task.customer != intent.customer:
        yield _unmet("customer", f"The task's customer is {task.customer}, but the intent's is {intent.customer}.")
    if {fact.name: fact.value for fact in task.facts} != {name: fact.value for name, fact in intent.facts.items()}:
        yield _unmet("facts", "The task's facts are not those of its intent.")
    if domain.fingerprint(replay.end) != domain.fingerprint(derivation.end):
        yield _other_end_state(subject, derivation)
    made = [played.step.tool for played in subject.steps if played.kind == "handoff" and played.outcome.ok]
    tools = [step.call.tool for derived in derivation.requests for step in derived.steps]
    called_for = [tool for tool in tools if domain.kind_of(tool) == "handoff"]
    if made and not called_for:
        yield _unmet("transfer", "The golden path transfers the customer, and the intent gives no reason to.")
    elif made != called_for:
        yield _unmet("transfer", f"The intent calls for one transfer, by {called_for[0]}, and the golden path differs.")
    due = {abs(derived.answer.value) for derived in derivation.requests if derived.answer}
    if {read_amount(str(answer.value)) for answer in task.must_say} != due:
        asked = " and ".join(map(str, sorted(due))) or "nothing"
        yield _unmet("must-say", f"The must-say values are not what the customer asks to be told, which is {asked}.")
    asks = {ask.id: ask for ask in task.asks}
    is_each_kept = all(_is_kept(derived, asks.get(derived.request.id)) for derived in derivation.requests)
    if not (is_each_kept and len(task.asks) == len(derivation.requests)) and not _lapse(subject, intent):
        yield _unmet("requests", "The task's requests, or what comes of them, are not those of its intent.")


def _is_kept(derived: DerivedRequest, ask: Ask | None) -> bool:
    """Return whether an ask is its request. The grader goes by a refusal's clause and attempt to judge the agent."""
    if ask is None or ask.outcome != derived.outcome:
        return False
    if derived.trial is None or derived.outcome == "done":
        return True
    call = derived.trial.call
    cites_its_clause = ask.clause in derived.clauses if derived.clauses else ask.clause is None
    if ask.attempt is None or ask.attempt.tool != call.tool or not cites_its_clause:
        return False
    return all(same(ask.attempt.arguments.get(name), call.arguments[name]) for name in derived.request.picks)


def _unmet(what: str, message: str) -> Finding:
    return Finding("intent-not-met", "error", message, _FIX, "intent", location=Location(values=(what,)))


def _other_end_state(subject: Subject, derivation: Derivation) -> Finding:
    calls = [step.call for derived in derivation.requests for step in derived.steps]
    changes = changed_records(derivation.end, subject.replay.start)
    sides = {
        "golden": ("the golden path", [played.step.call for played in subject.writes], subject.replay.changes),
        "rival": ("what the intent asks for", calls, changes),
    }
    evidence = {}
    for side, (label, its_calls, its_changes) in sides.items():
        listed = [{"tool": call.tool, "arguments": dict(call.arguments), "actor": call.actor} for call in its_calls]
        evidence[side] = {"label": label, "calls": listed, "changes": its_changes}
    message = "The golden path does not end in the state that the task's intent asks for."
    location = Location(content=digest_of(subject.replay.changes), values=("end state",))
    return Finding("intent-not-met", "error", message, _FIX, "intent", evidence=evidence, location=location)
