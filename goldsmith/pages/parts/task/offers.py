"""Tables of what could be chosen, such as a product's variants with their prices and whether they are in stock."""

from collections.abc import Collection
from html import escape

from authoring.offers import Offer, offers_along, without_repeats
from authoring.sandbox import Sandbox
from authoring.wording import heading, name_words, value_words
from basics.findings import Finding
from basics.values import Json, canonical_json
from goldsmith.pages.parts.widgets.text import html, table, tag
from validation.subject import Subject

_MOST_ROWS = 40


def offer_html(offer: Offer, golden: Collection[Json] = ()) -> str:
    """Return an offer as a table. The options whose values are among `golden` are marked."""
    chosen = {canonical_json(value) for value in golden}
    rows = []
    for place, option in enumerate(offer.options):
        is_golden = canonical_json(option.value) in chosen
        if place < _MOST_ROWS or is_golden:
            name = escape(option.label) + (f" {tag('golden path', 'info')}" if is_golden else "")
            rows.append([name, *(escape(value_words(option.facts.get(fact))) for fact in offer.facts)])
    header = [heading(offer.what), *map(name_words, offer.facts)]
    more = len(offer.options) - len(rows)
    rest = html(f"and {more:,} more", "muted") if more else ""
    return f'<div class="gs-block gs-scroll">{table(rows, header, "offer")}</div>{rest}'


def evidence_html(subject: Subject, finding: Finding) -> str:
    """Return the options of the choice that a finding asks about, or nothing if it asks about none."""
    played = next((played for played in subject.writes if played.step.id == finding.step), None)
    if played is None or not finding.argument:
        return ""
    argument = finding.argument.partition("[")[0]
    before = Sandbox(subject.domain, played.outcome.before, played.case, enforce=False)
    offers = [offer for offer in offers_along(before, [played.outcome.call]) if offer.argument == argument]
    value = played.step.arguments.get(argument)
    golden = value if isinstance(value, list) else [value]
    return "".join(offer_html(offer, golden) for offer in without_repeats(offers))
