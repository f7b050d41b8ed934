"""Saying "that same order" of what the request before has just named."""

from dataclasses import dataclass

from authoring.composing.picks import Picker
from basics.values import Json
from task_format.intent import Pick, Request
from validation.intents.picking import same


@dataclass(frozen=True)
class Mention:
    """A mention is a record, or a value of several parts such as an address, as one request names it."""

    argument: str
    noun: str
    value: Json
    pick: Pick | tuple[Pick, ...]


def mentions_in(request: Request, picker: Picker) -> list[Mention]:
    """Return what a request names that a later one could refer back to."""
    mentions = []
    for choice in picker.domain.choices[request.tool]:
        name, chosen = choice.arguments[0], picker.chosen(choice)
        if name in request.picks and (len(choice.arguments) > 1 or chosen.table):
            mentions.append(Mention(name, chosen.noun, choice.value_in(picker.call.arguments), request.picks[name]))
    return mentions


def referring_back(request: Request, mentions: list[Mention], before: list[Mention], words: str) -> Request:
    """Return a request that says `words` for each thing that was the only one of its kind in the paragraph before.

    The pick keeps its id or its facts, and they are those that the paragraph before says aloud.
    """
    picks = dict(request.picks)
    for mention in mentions:
        if isinstance(mention.pick, tuple) or isinstance(mention.value, list):
            continue  # A trip of two flights is not "that same flight".
        of_its_kind = [earlier for earlier in before if earlier.noun == mention.noun]
        is_the_only_one = all(same(earlier.value, mention.value) for earlier in of_its_kind)
        was_said_so = any(earlier.pick == mention.pick for earlier in of_its_kind)
        if is_the_only_one and was_said_so:
            picks[mention.argument] = mention.pick.model_copy(update={"words": words.replace("{noun}", mention.noun)})
    return request.model_copy(update={"picks": picks})
