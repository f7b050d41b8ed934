"""What a page declares, and how to get from one page to another."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Literal, NoReturn, TypeAlias, get_args
from urllib.parse import urlencode

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from goldsmith import pages
from goldsmith.pages.parts.widgets.text import escaped
from review_queue.people.roles import Role

Section: TypeAlias = Literal["", "Manage", "More"]
"""A menu of the top bar. The pages of "" stand in the bar itself."""
HOME = "tasks"


@dataclass(frozen=True)
class Page:
    """Put one in a module of `goldsmith.pages` as `PAGE`. The module's name, with - for _, is the page's address."""

    title: str
    show: Callable[[], None]
    section: Section = ""
    order: int = 50
    role: Role | None = None
    """Who sees it: anyone who holds this role in some domain. The services still enforce roles themselves."""
    listed: bool = True
    """False for a page that is reached only by links."""


@cache
def discovered() -> dict[str, Page]:
    """By address, in the order of the top bar."""
    modules = {m.name: import_module(f"{pages.__name__}.{m.name}") for m in pkgutil.iter_modules(pages.__path__)}
    found = {name.replace("_", "-"): module.PAGE for name, module in modules.items() if hasattr(module, "PAGE")}
    return dict(sorted(found.items(), key=lambda item: (get_args(Section).index(item[1].section), item[1].order)))


def streamlit_page(name: str, visible: bool = True) -> StreamlitPage:
    page = discovered()[name]
    visibility: Literal["visible", "hidden"] = "visible" if visible and page.listed else "hidden"
    return st.Page(page.show, title=page.title, url_path=name, default=name == HOME, visibility=visibility)


def go(name: str, /, **parameters: str) -> NoReturn:
    """Leaves for another page. Not for callbacks."""
    st.switch_page(streamlit_page(name), query_params=parameters)


def link(name: str, label: str, /, **parameters: str) -> None:
    """A link that keeps the session. The label shows as typed."""
    st.page_link(streamlit_page(name), label=escaped(label), query_params=parameters)


def address(name: str, /, **parameters: str) -> str:
    """For an `href`. Following it loads the workbench afresh, so prefer `link`."""
    path = "./" if name == HOME else f"./{name}"
    return f"{path}?{urlencode(parameters)}" if parameters else path
