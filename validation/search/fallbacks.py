"""Prompts that don't say what the customer does when they can't have all that they ask for."""

from collections.abc import Iterator

from basics.english import prompt_words
from basics.english.prose import keys_of
from basics.english.words import POLICY_FILLER
from basics.findings import Finding, Location, Remedy
from validation.search.conditions import limits_on_money, marked_words
from validation.search.request_outcomes import RequestOutcome
from validation.search.scopes import Scopes
from validation.subject import PlayedStep

_FILLER = frozenset(keys_of(" ".join(POLICY_FILLER)))
_FEWEST_SHARED_WORDS = 2
"""A clause is suggested for a request only if they share this many telling words."""


def after_a_refusal(scopes: Scopes, outcomes: list[RequestOutcome]) -> Iterator[Finding]:
    """Ask whether the customer still wants the other requests once one is refused."""
    subject, passage = scopes.subject, scopes.passage
    if passage.conditional or passage.spans(prompt_words.CARRYING_ON):
        return
    quotes = [ask.quote for ask in subject.task.asks if ask.outcome == "refused"]
    requested: set[PlayedStep] = set()
    for found in outcomes:
        requested.update(found.steps)
        if found.outcome == "refused" and found.record and scopes.naming(found.record, found.request.span):
            quotes.append(passage.quote(passage.trimmed(found.request.span)))
    wanted = [played for played in subject.writes if played.step.ask or played in requested]
    if quotes and wanted:
        text = "If one of your requests can't be met, you still want the others done."
        yield wanted[0].finding(
            "no-fallback",
            "question",
            f"“{quotes[0]}” is refused, and the prompt doesn't say whether the customer then still wants "
            f"step {wanted[0].number}.",
            "Say what the customer does after the refusal.",
            remedies=(Remedy("sentence", f"Add: “{text}”", {"text": text}),),
            values=(quotes[0],),
            from_words=True,
        )


def over_a_limit(scopes: Scopes, outcomes: list[RequestOutcome]) -> Iterator[Finding]:
    """Ask whether the customer would take a part, where one limit on the price calls off several changes."""
    passage = scopes.passage
    possible = [found.feasibility.path for found in outcomes if found.outcome == "set aside"]
    tools = {path.calls[-1].tool for path in possible if path}
    limits = [at for at in limits_on_money(scopes) if at in passage.conditional]
    if scopes.subject.writes or len(tools) < 2 or not limits or limits[0] in marked_words(scopes.subject):
        return
    quote = passage.sentence_text(limits[0])
    yield Finding(
        "no-fallback",
        "question",
        f"“{quote}” calls off several changes, and the prompt doesn't say whether the customer would take one "
        "that fits the limit alone.",
        "Say that it is all or nothing, or which part they would take.",
        "prompt",
        evidence={"quote": quote},
        location=Location("prompt"),
        from_words=True,
    )


def no_way_out(scopes: Scopes) -> Iterator[Finding]:
    """Ask how the conversation ends, where the customer gets nothing, insists, and won't be transferred."""
    subject, passage = scopes.subject, scopes.passage
    if any(played.kind != "read" for played in subject.steps) or passage.conditional or passage.backing_out:
        return
    insisting = [n for key in prompt_words.INSISTING for n in passage.positions_of(key) if n not in passage.negated]
    declined = [phrase for phrase in scopes.phrases if phrase.verb.start in passage.negated]
    if not insisting or all(subject.domain.kind_of(phrase.tools[0]) != "handoff" for phrase in declined):
        return
    sentence = passage.sentence_at(min(insisting))
    quote = passage.quote(sentence)
    message = f"In “{quote}”, the customer insists and won't be transferred, so the conversation may never end."
    clause = _likeliest_clause(scopes, sentence)
    if clause:
        message += f" The clause {clause} seems to refuse what they want."
    yield Finding(
        "no-way-out",
        "question",
        message,
        "Say when the customer gives up, and mark the request refused.",
        "prompt",
        clause=clause,
        evidence={"quote": quote},
        location=Location("prompt"),
        from_words=True,
    )


def _likeliest_clause(scopes: Scopes, sentence: range) -> str | None:
    """Return the clause with no rule that shares the most words with a sentence. No call can be tried against one."""
    wanted = {scopes.passage.keys[n] for n in sentence if n not in scopes.passage.negated} - _FILLER
    shared = {c.id: len(wanted.intersection(keys_of(c.text))) for c in scopes.subject.domain.clauses_for_people}
    likely = [id for id, count in shared.items() if count >= _FEWEST_SHARED_WORDS]
    return max(likely, key=shared.__getitem__, default=None)
