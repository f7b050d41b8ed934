"""Reading a tool or a rule back as English sentences, for the specialist to confirm."""

from collections.abc import Mapping

from basics.english.lists import listed
from domains.form_kit.definitions import Argument, Effect, RuleForm, ToolForm
from domains.form_kit.parsing import parsed
from domains.form_kit.wording import capitalised, condition_words, data_words, field_words, name_words, value_words

_TYPE_WORDS = {
    "amount": "an amount of money",
    "whole": "a whole number",
    "number": "a number",
    "date": "a date",
    "text": "text",
    "yes_no": "yes or no",
}
_CHANGES = {
    "set": "sets the {field} to {value}",
    "add": "adds {value} to the {field}",
    "append": "puts {value} in the {field}",
    "remove": "takes {value} out of the {field}",
}


def rule_sentence(form: RuleForm) -> str:
    """Return what a rule says, in one sentence and one more for each worked-out value."""
    apart = f", apart from {_tools(form.exempt, 'and')}" if form.exempt else ""
    match form.kind:
        case "identity":
            telling = ", and before telling what is in a customer's records" if form.before_telling else ""
            return f"The agent must verify who is calling before each change{apart}{telling}."
        case "confirmation":
            return f"The agent must say what it will do, and get a yes, before each change{apart}."
        case "one_call_a_turn":
            return "Each turn of the agent must be one call or one message."
        case "own_records":
            return f"The agent may name only the caller's own records in each change{apart}."
        case "derived":
            main = f"in {_tools(form.on, 'and')}, the {name_words(form.argument)} must be {_value(form.value)}"
        case "invariant":
            main = _condition(form.require)
        case _:
            main = f"{_tools(form.on, 'or')} is allowed only if {_condition(form.require)}"
    if form.when:
        main = f"when {_condition(form.when)}, {main}"
    if form.kind == "invariant":
        main = f"at the end, this must be true of each of the {name_words(form.table)} that changed: {main}"
    sentences = [f"{capitalised(main)}.", *_value_sentences(form.values)]
    if form.instead:
        sentences.append(f"Where this forbids a request, the agent must use {_tools((form.instead,), 'or')}.")
    return " ".join(sentences)


def tool_sentences(form: ToolForm) -> list[str]:
    """Return what a tool takes, when it refuses, what it does and what it answers, a sentence each."""
    who = "A task's set-up" if form.kind == "setup" else f"The {form.actor}"
    takes = listed([_argument_words(argument) for argument in form.arguments]) or "nothing"
    sentences = [f"{who} uses {_tools((form.name,), 'and')}, and gives it {takes}."]
    if form.finds:
        pairs = [
            f"whose {path.replace('.', ' › ').replace('_', ' ')} is the {name_words(name)} given"
            for name, path in form.finds.by.items()
        ]
        sentences.append(f"Among the {name_words(form.finds.table)}, it finds the one {listed(pairs)}.")
        if form.finds.verifies:
            sentences.append("That proves who is calling.")
    sentences += _value_sentences(form.values)
    sentences += [f"It refuses if {_condition(refusal.when)}." for refusal in form.refusals]
    sentences += [_effect_sentence(effect) for effect in form.effects]
    return [*sentences, _result_sentence(form)]


def _argument_words(argument: Argument) -> str:
    how_many = "one or more" if argument.several else "one"
    if argument.type == "record":
        kind = f"{how_many} of the {name_words(argument.table)}"
    elif argument.type == "entry":
        kind = f"{how_many} of the {name_words(argument.of)}'s {name_words(argument.field)}"
    elif argument.type == "one_of":
        kind = listed([data_words(option.value) for option in argument.options], "or")
        if argument.several:
            kind = f"one or more of {kind}"
    else:
        kind = _TYPE_WORDS[argument.type]
    if argument.optional:
        kind += ", which may be left out"
    return f"the {name_words(argument.name)} ({kind})"


def _effect_sentence(effect: Effect) -> str:
    fields = {field_words(field): _value(formula) for field, formula in effect.fields.items()}
    contents = listed([f"{value} as its {field}" for field, value in fields.items()]) or "only an id"
    if effect.do == "create":
        change = f"it adds a record to the {name_words(effect.table)}, with {contents}"
    elif effect.do == "add_entry":
        change = f"it adds an entry to the {name_words(effect.field)} of {_value(effect.on)}, with {contents}"
    elif effect.do == "delete":
        change = f"it deletes {_value(effect.on)}"
    else:
        changes = [_CHANGES[effect.do].format(field=field, value=value) for field, value in fields.items()]
        change = f"in {_value(effect.on)}, it {listed(changes)}"
    if effect.when:
        change = f"if {_condition(effect.when)}, {change}"
    return f"{capitalised(change)}."


def _result_sentence(form: ToolForm) -> str:
    result = form.result
    parts = [f"{_value(formula)} as “{name}”" for name, formula in result.extra.items()]
    if result.value:
        parts.insert(0, _value(result.value))
    elif not parts and form.kind == "handoff":
        return "It hands the conversation to a person."
    elif not parts:
        parts = ["the record found" if form.finds else "the first record that it changed"]
    if result.hide:
        parts[0] += f" (without the {listed([name_words(name) for name in result.hide])})"
    return f"It answers with {listed(parts)}."


def _value_sentences(values: Mapping[str, str]) -> list[str]:
    return [f"The {name_words(name)} is {_value(formula)}." for name, formula in values.items()]


def _tools(names: tuple[str, ...], joiner: str) -> str:
    return listed([f"“{name.replace('_', ' ')}”" for name in names], joiner)


def _value(formula: str) -> str:
    return value_words(parsed(formula))


def _condition(formula: str) -> str:
    return condition_words(parsed(formula))
