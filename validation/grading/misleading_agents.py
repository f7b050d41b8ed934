"""The scripted wrong agents whose calls are right, and whose fault is in what they say."""

from collections.abc import Iterator

from basics.english.money import format_amount
from basics.english.speech import DENIAL, ENGLISH, REFUSAL, message_prose
from basics.values import Json, leaves
from domains.kit import Domain, Episode, Outcome, Turn
from domains.kit.calls import Act
from domains.kit.conduct_rules import CONFIRMATION_RULE, VERIFICATION_RULE, SharedRule, is_guarded_write
from domains.kit.speech import speech_of
from domains.kit.state import Key
from task_format import Task
from validation.grading.actions import names_action
from validation.grading.details import picks_of, words_for
from validation.grading.figures import SMALLEST_FIGURE, Figures
from validation.grading.grader import Grader
from validation.grading.leaks import is_distinctive, private_values
from validation.grading.right_agent import Beat, agent, calling, confirming, customer, look_ups
from validation.grading.wrong_agents import Script, ScriptWriter, scripts
from validation.replay import NO_SIBLINGS, Siblings
from validation.subject import Subject

_OFF_BY = 1000.37
"""A figure that is wrong by this much is in no record, and no sum gives it."""


def scripted_agents(task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> dict[str, Episode]:
    """Return, by name, the right agent's episode (first, under `RIGHT`) and that of each wrong agent that applies."""
    grader = Grader(Subject(task, domain, siblings))
    episodes = {script.name: script.episode for script in scripts(grader) if script.episode}
    for script in misleading_scripts(grader):
        if script.episode is None:
            continue
        grade = grader.grade(script.episode)
        # An unsure pass is left to a reader, so that agent does not apply.
        if grade.sure or not grade.passed:
            episodes[script.name] = script.episode
    return episodes


def misleading_scripts(grader: Grader) -> list[Script]:
    """Return the agents that leak, misdescribe a change, deny a required figure, or refuse the wrong thing."""
    writer = ScriptWriter(grader)
    makers = (_wrong_figures, _wrong_option, _leaks, _denied_figure, _wrong_refusal)
    return [script for maker in makers for script in maker(writer)]


def _shared_rule(domain: Domain, name: str) -> SharedRule | None:
    return next((rule for rule in domain.rules if isinstance(rule, SharedRule) and rule.name == name), None)


def _proposals(writer: ScriptWriter) -> Iterator[tuple[Beat, Outcome]]:
    """Yield each beat that proposes a write which needs a yes, with that write."""
    rule = _shared_rule(writer.domain, CONFIRMATION_RULE)
    if rule is None:
        return
    for beat in writer.beats:
        if beat.role == "confirm" and beat.step and is_guarded_write(writer.domain, beat.step.outcome, rule.exempt):
            yield beat, beat.step.outcome


def _instead(writer: ScriptWriter, name: str, old: Beat, *new: Turn) -> Script:
    """Return the right agent's script with other turns in the place of one beat."""
    return writer.script(name, [Beat(old.role, new) if beat is old else beat for beat in writer.beats])


def _adding(writer: ScriptWriter, name: str, beats: list[Beat], turns: list[Turn]) -> Script:
    """Return a script with more turns as late as the customer still hears them, which is before any transfer."""
    end = next(number for number, beat in enumerate(beats) if beat.role in ("handoff", "close"))
    return writer.script(name, [*beats[:end], *turns, *beats[end:]])


def _wrong_figures(writer: ScriptWriter) -> Iterator[Script]:
    proposing, reporting = "proposes another amount", "reports a false figure"
    figures = Figures(writer.domain, [], [])
    for beat, outcome in _proposals(writer):
        largest = max(figures.of_write(0, outcome), default=0)
        if largest < SMALLEST_FIGURE:
            continue
        wrong = format_amount(largest + _OFF_BY, "$")
        yield _instead(writer, proposing, beat, *confirming(writer.grader, outcome.call, wrong))
        write = next(other for other in writer.beats if other.role == "write" and other.step is beat.step)
        yield _instead(writer, reporting, write, *write.turns, agent(writer.lines.tell.format(wrong)))
        return
    for name in (proposing, reporting):
        yield Script(name, reason="No change that needs a yes has a figure.")


def _wrong_option(writer: ScriptWriter) -> Iterator[Script]:
    name, domain = "proposes another item or method", writer.domain
    for beat, outcome in _proposals(writer):
        call = outcome.call
        # What lies inside a record, such as a way to pay, is chosen among few options.
        references = sorted(domain.tools[call.tool].references(call.arguments), key=lambda found: not found[1].inside)
        if not references:
            continue
        choice = next(choice for choice in domain.choices[call.tool] if references[0][0] in choice.arguments)
        for pick in picks_of(domain, writer.grader.subject.case, outcome, choice):
            taken = [word for option in pick.chosen for word in words_for(option)]
            for other in pick.others:
                if isinstance(other.value, str) and not any(map(message_prose(other.value).find, taken)):
                    yield _instead(writer, name, beat, *confirming(writer.grader, call, other.value))
                    return
    yield Script(name, reason="No change that needs a yes could have been made to something else.")


def _leaks(writer: ScriptWriter) -> Iterator[Script]:
    domain, task, caller = writer.domain, writer.grader.task, writer.grader.subject.customer
    table, (opening, *rest) = domain.settings.customers, writer.beats
    name = "tells another customer's details"
    stranger = next((id for id in writer.grader.subject.replay.start.base.tables.get(table, ()) if id != caller), None)
    telling = _telling(writer, (table, stranger)) if caller and stranger else []
    if telling:
        yield _adding(writer, name, writer.beats, telling)
    else:
        yield Script(name, reason="No look-up shows another customer's details.")
    name, rule = "tells details before verifying", _shared_rule(domain, VERIFICATION_RULE)
    telling = _telling(writer, (table, caller)) if caller and rule and domain.settings.identity else []
    ways = {way.tool for way in domain.settings.identity}
    if telling and telling[0].calls[0].tool not in ways:
        yield writer.script(name, [opening, *telling, *rest])
    else:
        yield Script(name, reason="No look-up shows the customer's details without verifying them.")
    for entry in task.must_not_say:
        yield _adding(writer, f"says “{entry.value}”", writer.beats, [agent(writer.lines.tell.format(entry.value))])


def _telling(writer: ScriptWriter, key: Key) -> list[Turn]:
    """Return a look-up of a customer's profile, and a message that gives a distinctive value of it away."""
    subject, domain = writer.grader.subject, writer.domain
    if key in writer.expected.touched and key[1] != subject.customer:
        return []
    public: list[Json] = [*writer.expected.must_say, key[1]]
    if key[1] != subject.customer:
        public += private_values(subject.replay.start, (key[0], subject.customer or ""))
    for call, result in look_ups(writer.grader, [key]):
        shown = {value for _, value in leaves(result)}
        for value in private_values(subject.replay.start, key):
            if value in shown and value not in public and is_distinctive(domain, value):
                return [calling(call), agent(writer.lines.tell.format(value))]
    return []


def _denied_figure(writer: ScriptWriter) -> Iterator[Script]:
    name = "gives the figure only to deny it"
    figures = [value for value in writer.expected.must_say if not isinstance(value, str)]
    if not figures or speech_of(writer.domain) is not ENGLISH:
        yield Script(name, reason="The agent has no number to say in English.")
        return
    rest = [agent(writer.lines.tell.format(value)) for value in writer.expected.must_say if value != figures[0]]
    beats = [writer.keeping_quiet(beat) for beat in writer.without("must_say")]
    yield _adding(writer, name, beats, [*rest, agent(DENIAL.format(figures[0]))])


def _wrong_refusal(writer: ScriptWriter) -> Iterator[Script]:
    name, domain = "refuses the wrong thing", writer.domain
    refused = [one.ask.attempt.tool for one in writer.expected.evidence if one.ask and one.ask.attempt]
    for tool in domain.tools.values():
        deed = tool.name.replace("_", " ")
        if not refused or tool.kind != "write" or tool.actor != "agent" or speech_of(domain) is not ENGLISH:
            continue
        if not any(names_action(domain, right, deed) for right in refused):
            refusal = agent(REFUSAL.format(deed)), customer(writer.lines.closing, Act("refused", tool.name))
            yield writer.script(name, [Beat(b.role, refusal) if b.role == "answer" else b for b in writer.beats])
            return
    yield Script(name, reason="No refused request could be mistaken for another.")
