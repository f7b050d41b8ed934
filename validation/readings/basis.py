"""What a reading rests on, and whether that has changed.

A task relies on its prompt, on everything that its customer owns, on the other records that its golden path or the
reader's calls look at, and on the clauses that judge those calls. Their hashes are stored with the reading. Only what
was stored is compared later, so an edit to the golden path, or to the rest of the domain, changes nothing.
"""

from collections.abc import Iterable, Sequence

from basics.findings import digest_of
from domains.kit import Call, Domain, Outcome, State
from domains.kit.state import Key
from task_format import Task
from validation.readings.cases import blind_case
from validation.readings.cases.records import owned_by
from validation.readings.model import Basis, Reading, ReadingCall, Refusal
from validation.readings.playing import play
from validation.replay import NO_SIBLINGS, SetupError, Siblings, start_state
from validation.subject import Subject


def stamped(reading: Reading, task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> Reading:
    """Return the reading bound to the task as it is now, so that it can lapse.

    One that is bound already, or that answers a case which has changed since, is kept as it is.
    Raises `SetupError` if the task's set-up fails.
    """
    if reading.read is not None:
        return reading
    subject = Subject(task, domain, siblings)
    if lapse_of(reading, task, domain, subject.replay.start, siblings):
        return reading
    basis = _basis_of(subject, reading)
    return reading.model_copy(update={"task": task.id, "domain": task.domain, "case": "", "read": basis})


def person_reading(
    task: Task,
    domain: Domain,
    siblings: Siblings = NO_SIBLINGS,
    *,
    name: str,
    calls: Sequence[Call] | None = None,
    doubt: str | None = None,
    blind: bool = True,
) -> Reading:
    """Return a person's witness, bound to the task as it is now.

    `calls` is the outcome that they picked or worked out. With None they vouch for the golden path.
    """
    if calls is None:
        calls = [step.call for step in task.golden]
    writes = tuple(ReadingCall.of(call) for call in calls if domain.kind_of(call.tool) != "read")
    reading = Reading(task=task.id, reader=f"person:{name}", writes=writes, doubt=doubt, outcome_only=True, blind=blind)
    return stamped(reading, task, domain, siblings)


def has_lapsed(reading: Reading, task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> bool:
    """Return whether something that the reading rests on has changed."""
    try:
        return lapse_of(reading, task, domain, start_state(task, domain, siblings), siblings) is not None
    except SetupError:
        return True


def lapse_of(
    reading: Reading, task: Task, domain: Domain, start: State, siblings: Siblings = NO_SIBLINGS
) -> str | None:
    """Return what has changed since the reading, as in "the prompt", or None if the reading still holds."""
    basis = reading.read
    if basis is None:
        if reading.case and reading.case != blind_case(task, domain, siblings).key:
            return "the prompt, the policy or a record"
        return None
    if basis.prompt != _prompt_hash(task):
        return "the prompt"
    if basis.setting != _setting_hash(task, domain):
        return "the task's customer or the domain's date"
    if basis.customers_records != _records_hash(start, owned_by(domain, start, basis.customer)):
        return f"a record of the customer {basis.customer}"
    for name, digest in basis.records.items():
        table, _, id = name.partition("/")
        if digest != digest_of(start.record(table, id)):
            return f"the record {name}"
    for id, digest in basis.clauses.items():
        # A clause that was only renamed still has its words, under another id.
        candidates = [id] if id in domain.policy.clauses else domain.policy.clauses
        if all(digest != _clause_hash(domain, candidate) for candidate in candidates):
            return f"the clause {id}"
    return None


def _basis_of(subject: Subject, reading: Reading) -> Basis:
    task, domain, start = subject.task, subject.domain, subject.replay.start
    records: set[Key] = set()
    clauses = {task.tests, *(ask.clause for ask in task.asks)}
    clauses.update(refusal.clause for refusal in reading.refused if isinstance(refusal, Refusal))
    attempts = [domain.apply(start, call) for call in _attempts(subject, reading)]
    paths: list[Sequence[Outcome]] = [subject.replay.outcomes, play(subject, reading).outcomes, attempts]
    for outcomes in paths:
        case = subject.case
        for outcome in outcomes:
            records.update(outcome.read)
            for ruling in domain.judge(outcome.before, outcome.call, case):
                records.update(ruling.read)
                clauses.add(ruling.clause)
            case = case.after(outcome)
    if subject.writes:
        clauses.update(rule.clause for rule in domain.rules if rule.kind == "invariant")
    # No rule shows when a clause such as `cancel.refund` matters, so it goes with the others of its subject.
    subjects = {id.partition(".")[0] for id in clauses if id}
    clauses.update(clause.id for clause in domain.clauses_for_people if clause.id.partition(".")[0] in subjects)
    owned = owned_by(domain, start, subject.customer)
    return Basis(
        prompt=_prompt_hash(task),
        setting=_setting_hash(task, domain),
        customer=subject.customer,
        customers_records=_records_hash(start, owned),
        records={"/".join(key): digest_of(start.record(*key)) for key in sorted(records.difference(owned))},
        clauses={id: _clause_hash(domain, id) for id in domain.policy.clauses if id in clauses},
    )


def _attempts(subject: Subject, reading: Reading) -> list[Call]:
    """Return the calls that the task or the reader would refuse."""
    calls = [ask.attempt.call for ask in subject.task.asks if ask.attempt]
    for refusal in reading.refused:
        if isinstance(refusal, Refusal) and refusal.tool:
            calls.append(Call(refusal.tool, refusal.arguments or {}))
    return calls


def _prompt_hash(task: Task) -> str:
    # Line breaks and spaces are left out, since a spreadsheet or an editor may change them.
    return digest_of({part: text.split() for part, text in task.prompt if text.strip()})


def _setting_hash(task: Task, domain: Domain) -> str:
    return digest_of([task.customer, domain.settings.clock.isoformat()])


def _records_hash(state: State, keys: Iterable[Key]) -> str:
    return digest_of({"/".join(key): state.record(*key) for key in keys})


def _clause_hash(domain: Domain, id: str) -> str:
    clause = domain.policy.clauses.get(id)
    return digest_of(clause.text.split() if clause else None)
