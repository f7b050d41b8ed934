"""What people call the codes in a domain's records, as they call DEN Denver."""

from collections.abc import Mapping
from functools import lru_cache

from authoring.wording import options_of
from basics.values import leaves
from domains.kit import Call, Case, Domain, Option


@lru_cache(maxsize=32)
def names_of_codes(domain: Domain) -> Mapping[str, tuple[str, ...]]:
    """Return the names of each code, the usual one first. They come from the choices that are the same for everyone."""
    tables = domain.start.base.tables.values()
    names: dict[str, tuple[str, ...]] = {}
    for tool, choices in domain.choices.items():
        for choice in choices:
            for option in options_of(domain, choice, domain.start, Call(tool), Case()):
                is_code = isinstance(option.value, str) and not any(option.value in rows for rows in tables)
                if is_code and (its_names := _proper_names(option)):
                    names.setdefault(option.value, its_names)
    return names


def _proper_names(option: Option) -> tuple[str, ...]:
    """An option's first fact is what it is called."""
    called = next(iter(option.facts.values()), option.label)
    texts = [text for _, text in leaves([called]) if isinstance(text, str)]
    return tuple(text for text in texts if text[:1].isupper() and option.value.casefold() != text.casefold())
