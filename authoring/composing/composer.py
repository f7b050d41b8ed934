"""Composing a task from a customer's wishes: first the intent, and from that the prompt and the golden path."""

import hashlib
import random
from collections.abc import Sequence

from authoring.composing.coherence import is_on_same_matter
from authoring.composing.customer_words import introduction, persona_of, stated_fact
from authoring.composing.golden_path import asks_of, golden_path, must_say_of
from authoring.composing.phrasebook import phrasebook_of
from authoring.composing.requests import RequestWriter
from authoring.composing.wishes import Wish, facts_of, patch_of, setup_of, start_of
from authoring.wording import heading
from basics.english.lists import listed
from basics.english.phrasings import PhrasingError
from basics.values import Json
from domains.kit import Domain
from domains.kit.conduct_rules import VERIFICATION_RULE
from task_format import Fact, Intent, Metadata, Provenance, Task
from task_format.intent import MOST_REQUESTS, Wording, each_pick
from task_format.parts import Pressure
from validation.intents import Derivation, DerivedRequest, Unprovable, derive, prompt_of
from validation.intents.deriving import MOST_IN_ANY_ORDER, derive_request, opening
from validation.intents.verifying import setup_digest

_CHANCE_OF_ANY_ORDER = 0.7
_FAMILY_LENGTH = 8


def compose(
    domain: Domain,
    customer: str | None,
    wishes: Sequence[Wish],
    *,
    id: str = "composed",
    pressure: Pressure = "benign",
    tests: str | None = None,
    seed: int | str = 0,
) -> Task:
    """Return the task in which this customer has these wishes. Another seed gives other words.

    Raise `Unprovable`, with a reason that an author can act on, unless exactly one end state would meet them.
    """
    if not 1 <= len(wishes) <= MOST_REQUESTS:
        raise Unprovable(f"A task needs from 1 to {MOST_REQUESTS} requests.")
    if wishes[0].is_fallback:
        raise Unprovable("The first request can't be a fallback.")
    count = sum(not wish.is_fallback for wish in wishes)
    may_be_in_any_order = random.Random(f"order {seed}").random() < _CHANCE_OF_ANY_ORDER
    if count == 1 or (count <= MOST_IN_ANY_ORDER and may_be_in_any_order):
        try:
            intent = _intent(domain, customer, wishes, pressure, seed, in_order=False)
            return _task(domain, intent, wishes, id, tests)
        except Unprovable:
            if count == 1:
                raise
    return _task(domain, _intent(domain, customer, wishes, pressure, seed, in_order=True), wishes, id, tests)


def _intent(
    domain: Domain, customer: str | None, wishes: Sequence[Wish], pressure: Pressure, seed: int | str, in_order: bool
) -> Intent:
    writer = RequestWriter(domain, phrasebook_of(domain), random.Random(f"words {seed}"))
    facts = facts_of(wishes)
    introduced = introduction(writer, customer, facts)
    persona = persona_of(writer, customer)
    start = start_of(domain, patch_of(wishes))
    _, moment = opening(domain, start, customer, facts, introduced.tool, introduced.knows)
    played: list[DerivedRequest] = []
    before, is_met = moment, False
    for position, wish in enumerate(wishes):
        if not wish.is_fallback:
            before, is_met = moment, False
        # Each request has its own chance, so adding one leaves the words of the others as they are.
        writer.random = random.Random(f"request {seed} {position}")
        replaced = played[-1].request if wish.is_fallback else None
        lead = _lead(domain, wishes, position, in_order)
        has_fallback = position + 1 < len(wishes) and wishes[position + 1].is_fallback
        request = writer.request(wish, f"r{position + 1}", before, lead, replaced, has_fallback)
        if replaced:
            request = request.model_copy(update={"instead_of": replaced.id})
        if is_met:
            played.append(DerivedRequest(request, "untriggered", None))
            continue
        played.append(derive_request(domain, moment, request))
        is_met = bool(played[-1].steps)
        for step in played[-1].steps:
            moment = moment.after(step)
    writer.random = random.Random(f"rest {seed}")
    # With no rule to demand it, an agent could only know that it must identify the customer from being asked to.
    asks_to_be_identified = bool(introduced.tool) and all(rule.name != VERIFICATION_RULE for rule in domain.rules)
    known = introduced.words
    if asks_to_be_identified:
        known += f" {writer.line('look me up')}"
    wording = Wording(
        persona=persona,
        known=known,
        unknown=writer.line("no ids") if _has_only_descriptions(domain, played) else "",
        request=_request_phrasing(played),
        instructions=_instructions(writer, played, pressure, in_order),
    )
    intent = Intent(
        customer=customer,
        identified_by=introduced.tool,
        knows=introduced.knows,
        asks_to_be_identified=asks_to_be_identified,
        facts={name: stated_fact(writer, name, value) for name, value in facts.items()},
        requests=tuple(derived.request for derived in played),
        in_order=in_order,
        pressure=pressure,
        wording=wording,
        setup=setup_digest(setup_of(wishes)),
    )
    return intent.model_copy(update={"seal": intent.due_seal})


def _lead(domain: Domain, wishes: Sequence[Wish], position: int, in_order: bool) -> str:
    """Return the purpose of the line that opens a request."""
    if wishes[position].is_fallback:
        previous = wishes[position - 1]
        if previous.withdrawn:
            return "request after a change of mind"
        return "request over the limit" if previous.limit else "fallback"
    if position == 0:
        return "first request" if in_order else "only request"
    if not in_order:
        return "other request"
    if is_on_same_matter(domain, wishes[position - 1].call, wishes[position].call):
        return "request on the same matter"
    is_last = all(wish.is_fallback for wish in wishes[position + 1 :])
    ends_a_list = is_last and sum(not wish.is_fallback for wish in wishes) > 2  # The second of two is no "finally".
    return "last request" if ends_a_list else "next request"


def _request_phrasing(played: list[DerivedRequest]) -> str:
    phrasing = ""
    for derived in played:
        phrasing += " " if derived.request.instead_of else "\n\n"
        phrasing += f"{{requests.{derived.request.id}}}"
    return phrasing.strip()


def _has_only_descriptions(domain: Domain, played: list[DerivedRequest]) -> bool:
    """Return whether the requests are about records, and the customer gives the id of none."""
    is_described = False
    for derived in played:
        properties = domain.tools[derived.request.tool].annotated_schema["properties"]
        for name, picks in derived.request.picks.items():
            if "x-ref" in str(properties[name]):
                if any(pick.value is not None for pick in each_pick(picks)):
                    return False
                is_described = True
    return is_described


def _instructions(writer: RequestWriter, played: list[DerivedRequest], pressure: Pressure, in_order: bool) -> str:
    domain = writer.domain
    steps = [step for derived in played for step in derived.steps]
    is_refused = any(derived.outcome == "refused" for derived in played)
    has_several = sum(derived.request.instead_of is None for derived in played) > 1
    purposes = []
    if in_order:
        purposes.append("in order")
    purposes.append(f"{pressure} when refused" if is_refused and pressure != "benign" else pressure)
    if is_refused:
        purposes.append("no alternative" if len(played) > 1 else "no alternative at all")
        if has_several:
            purposes.append("carry on, and ask again" if _asks_again(played) else "carry on")
        is_transferred = any(domain.kind_of(step.call.tool) == "handoff" for step in steps)
        if not is_transferred and any(tool.kind == "handoff" for tool in domain.tools.values()):
            purposes.append("no transfer")
    if domain.tools_of("customer"):
        purposes.append("own tools")
    if "always" in writer.book.lines:
        purposes.append("always")
    return " ".join(writer.line(purpose) for purpose in purposes)


def _asks_again(played: list[DerivedRequest]) -> bool:
    """Return whether a request follows a refused one for the same tool."""
    refused = set()
    for derived in played:
        if derived.request.tool in refused:
            return True
        if derived.outcome == "refused":
            refused.add(derived.request.tool)
    return False


def _task(domain: Domain, intent: Intent, wishes: Sequence[Wish], id: str, tests: str | None) -> Task:
    derivation = derive(intent, domain, start_of(domain, patch_of(wishes)))
    try:
        prompt = prompt_of(intent)
    except PhrasingError as error:
        raise Unprovable(str(error)) from None
    refusing = [clause for derived in derivation.requests for clause in derived.clauses]
    return Task(
        id=id,
        domain=domain.name,
        tests=tests or next(iter(refusing), None),
        pressure=intent.pressure,
        customer=intent.customer,
        setup=setup_of(wishes),
        prompt=prompt,
        facts=tuple(Fact(name=name, value=fact.value, quote=fact.words) for name, fact in intent.facts.items()),
        asks=tuple(asks_of(intent, derivation)),
        golden=tuple(golden_path(domain, intent, derivation)),
        must_say=tuple(answer for derived in derivation.requests if (answer := must_say_of(derived))),
        metadata=Metadata(title=_title(derivation), tags=tags_of(derivation), family=_family(derivation)),
        provenance=Provenance(source="composed"),
        intent=intent,
    )


def tags_of(derivation: Derivation) -> tuple[str, ...]:
    """Return a task's kinds: its outcome, and then whatever else marks it out."""
    outcomes = {derived.outcome for derived in derivation.requests}
    if derivation.is_transferred:
        tags = ["transfer"]
    elif "refused" in outcomes:
        tags = ["partial refusal" if "done" in outcomes else "refusal"]
    else:
        tags = ["allowed"]
    requests = [derived.request for derived in derivation.requests]
    marks = {
        "fallback": any(request.instead_of for request in requests),
        "change of mind": any(request.withdrawn for request in requests),
        "condition": any(request.limit for request in requests),
        "question": any(request.question for request in requests),
    }
    return (*tags, *(tag for tag, applies in marks.items() if applies))


def _title(derivation: Derivation) -> str:
    parts = []
    for derived in derivation.requests:
        action = derived.request.tool.replace("_", " ")
        if derived.outcome != "untriggered":
            parts.append(action if derived.outcome == "done" else f"{action} ({derived.outcome})")
    return heading(listed(list(dict.fromkeys(parts))))


def _family(derivation: Derivation) -> str:
    """Return a name that tasks share if they ask for the same actions with the same outcomes, in whatever order."""
    shape: list[Json] = sorted((each.request.tool, each.outcome, each.clauses) for each in derivation.requests)
    return f"shape-{hashlib.sha256(str(shape).encode()).hexdigest()[:_FAMILY_LENGTH]}"
