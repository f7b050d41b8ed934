"""The form for one call: a tool, then a picker or a field for each of its arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from authoring.forms import Form, Shape, tool_label, tools_for
from authoring.wording import heading, option_for, value_words
from basics.english.lists import listed
from basics.values import Json, canonical_json, thaw
from domains.kit import Call, Case, Choice, Domain, Option, State, Tool
from goldsmith.pages.parts.widgets.inputs import group, keyed, pick, pick_some, typed
from goldsmith.pages.parts.widgets.text import escaped, text
from validation.crashes import crash_finding
from validation.rehearsals import rehearse_call

_OTHER = Option(None, "Something else…")


def call_form(
    domain: Domain, state: State, case: Case, key: str, start: Call | None = None, tools: Sequence[Tool] = ()
) -> Call | None:
    """The call, once the form is complete. `start` fills it in; a new `key` empties it."""
    first = domain.tools.get(start.tool) if start else None
    tool = pick("Tool", tools or tools_for(domain), tool_label, f"{key}:tool", first, "Choose what to do")
    if tool is None:
        return None
    text(" ".join(tool.description.split("\n\n")[0].split()), "muted")
    form = Form(domain, state, case, tool)
    given = dict(start.arguments) if start and tool is first else form.suggested()
    arguments: dict[str, Json] = {}
    for choice in form.choices:
        arguments |= _ChoiceInput(form, choice, arguments, given, f"{key}:{tool.name}").ask()
    if form.missing(arguments):
        return None
    call = form.call({name: thaw(arguments[name]) for name in tool.arguments if name in arguments})
    if crash := rehearse_call(call, domain, state, case):
        finding = crash_finding(crash, "this call")
        st.error(escaped(f"{finding.message} {finding.fix}"))
        return None
    return call


class _ChoiceInput:
    """The widgets for one choice, given the answers before it and the values that the form was `given` to start."""

    def __init__(
        self, form: Form, choice: Choice, answers: Mapping[str, Json], given: Mapping[str, Json], key: str
    ) -> None:
        self.form, self.choice, self.answers, self.given = form, choice, answers, given
        self.label = heading(choice.what)
        self.shapes = [form.shape(name) for name in choice.arguments]
        self.key = f"{key}:{choice.arguments[0]}"
        own = {name: given[name] for name in choice.arguments if name in given}
        self.start = choice.value_in(own) if own else None
        # What was given is kept even if it is no option, but only until something that it depends on changes.
        self.still_given = bool(own) and all(answers.get(name) == given.get(name) for name in form.needs(choice))
        self.known = {**answers, **own} if self.still_given else answers

    def ask(self) -> dict[str, Json]:
        if waiting := self.form.waits_for(self.choice, self.answers):
            hint = f"First choose the {listed(waiting)}"
            st.selectbox(escaped(self.label), (), key=f"{self.key}:waiting", placeholder=hint, disabled=True)
            return {}
        ways = {"derived": self._derived, "some": self._some, "each": self._each}
        value = ways.get(self.choice.kind, self._one)()
        return {} if value is None else self.choice.as_arguments(value)

    def _typed(self, key: str, start: Json, shape: Shape | None = None, anyones: bool = False) -> Json:
        form = replace(self.form, case=Case()) if anyones else self.form
        records = partial(form.records, answers=self.answers)
        if len(self.shapes) == 1:
            return typed(shape or self.shapes[0], key, start, records)
        with st.container(horizontal=True, key=keyed("gs-fields", key)):
            return group(self.shapes, key, start, records)

    def _picked(self, label: str, options: list[Option], key: str, start: Json, shape: Shape | None = None) -> Json:
        if not options:
            return self._typed(f"{key}:typed", start, shape and replace(shape, name=label))
        usual = next((option for option in options if option.usual), options[0] if len(options) == 1 else None)
        first = option_for(options, start) if start is not None else None
        first = first or (_OTHER if self.still_given and start is not None else usual)
        hint = f"Choose one, or “{_OTHER.label}” to type your own" if self.choice.open else "Choose"
        chosen = pick(label, [*options, _OTHER], lambda option: option.label, key, first, hint)
        if chosen is not _OTHER:
            return chosen.value if chosen else None
        if start is None and usual and isinstance(usual.value, dict | list):
            start = usual.value
        return self._typed(f"{key}:typed", start, shape, anyones=True)

    def _one(self) -> Json:
        options = self.form.options(self.choice, self.known)
        default = self.form.tool.defaults.get(self.choice.arguments[0]) if len(self.shapes) == 1 else None
        start = default if self.start is None else self.start
        if self.choice.open and [shape.kind for shape in self.shapes] == ["number"]:
            return self._amount(options, start)
        return self._picked(self.label, options, self.key, start)

    def _amount(self, options: list[Option], start: Json) -> Json:
        """Any amount will do, so it is typed. An option, such as the whole balance, only fills it in."""
        taken: list[Json] = st.session_state.setdefault(f"{self.key}:taken", [])
        value = self._typed(f"{self.key}:typed{len(taken)}", taken[-1] if taken else start)
        with st.container(horizontal=True, key=keyed("gs-links", self.key)):
            for number, option in enumerate(options):
                label, key = escaped(f"Use {option.label}"), f"{self.key}:take{number}"
                st.button(label, key=key, type="tertiary", on_click=taken.append, args=(option.value,))
        return value

    def _some(self) -> Json:
        options = self.form.options(self.choice, self.known)
        if not options:
            return self._typed(f"{self.key}:typed", self.start)
        free, positions, others = [canonical_json(option.value) for option in options], [], []
        for part in self.start if isinstance(self.start, list) else ():
            if canonical_json(part) in free:
                positions.append(free.index(canonical_json(part)))
                free[positions[-1]] = ""
            elif self.still_given:
                others.append(part)
        if others:
            positions.append(len(options))
        chosen = pick_some(self.label, [*options, _OTHER], lambda option: option.label, self.key, positions)
        values = [option.value for option in chosen if option is not _OTHER]
        if _OTHER not in chosen:
            return values or None
        more = self._typed(f"{self.key}:typed", others, anyones=True)
        return None if more is None else values + more

    def _each(self) -> Json:
        starts = list(zip(self.given.get(self.choice.of) or (), self.start or (), strict=False))
        entries, values = self.answers[self.choice.of], []
        for number, entry in enumerate(entries):
            again = entries[:number].count(entry)
            start = next(iter([value for source, value in starts if source == entry][again:]), None)
            label = f"{self.label} for {self.form.entry_label(self.choice, self.answers, entry)}"
            options = self.form.options(self.choice, self.known, entry)
            values.append(self._picked(label, options, keyed(self.key, entry, again), start, self.shapes[0].parts[0]))
        return None if any(value is None for value in values) else values

    def _derived(self) -> Json:
        derived = self.form.derive(self.choice, self.known)
        if derived is None:
            return self._typed(self.key, self.start)
        value = self._typed(keyed(self.key, derived.value), self.start if self.still_given else derived.value)
        if canonical_json(value) == canonical_json(derived.value):
            text(f"Worked out: {derived.working}", "muted")
        else:
            st.warning(escaped(f"Goldsmith works this out as {value_words(derived.value)}: {derived.working}"))
        return value
