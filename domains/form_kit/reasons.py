"""Saying why a condition is true or false, by the values that decided it."""

from basics.english.lists import listed
from basics.errors import GoldsmithError
from domains.form_kit.evaluation import Scope
from domains.form_kit.formulas import Apply, Constant, Formula, Loop, walk
from domains.form_kit.parsing import parsed
from domains.form_kit.wording import capitalised, data_words, value_words


def deciding_values(scope: Scope, condition: str, is_true: bool) -> str:
    """Return a sentence such as "The amount is 600 and the limit is 500.", or nothing if there is no value to tell."""
    found = []
    for formula in dict.fromkeys(_deciding(scope, parsed(condition), is_true)):
        if _is_written_out(formula):
            continue
        try:
            value = scope.data_of(scope.evaluate(formula))
        except GoldsmithError:
            continue
        found.append(f"{value_words(formula)} is {data_words(value)}")
    return f"{capitalised(listed(found))}." if found else ""


def _deciding(scope: Scope, condition: Formula, is_true: bool) -> list[Formula]:
    match condition:
        case Apply("&&" | "||" as operator, parts):
            # One true part decides "or", and one false part decides "and". Otherwise it took all of them.
            if is_true == (operator == "||"):
                parts = (next(part for part in parts if _answer(scope, part) is is_true),)
            return [value for part in parts for value in _deciding(scope, part, is_true)]
        case Apply("!", (part,)):
            return _deciding(scope, part, not is_true)
        case Apply(_, (left, right)):
            return [left, right]
        case Loop() | Apply():
            return []
    return [condition]


def _answer(scope: Scope, condition: Formula) -> bool | None:
    """CEL passes over a part that can't be worked out where another part decides, and so must we."""
    try:
        return scope.holds(condition)
    except GoldsmithError:
        return None


def _is_written_out(formula: Formula) -> bool:
    for part in walk(formula):
        is_list = isinstance(part, Apply) and part.operator == "list"
        if not (is_list or isinstance(part, Constant)):
            return False
    return True
