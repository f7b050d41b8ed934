"""A browser's tab without the browser: it speaks Streamlit's protocol over a real websocket, and draws nothing.

It does what Streamlit's own page does. With each click it sends the values of all the widgets that it has set, and the
hashes of the large messages that it holds. A click in a fragment or a dialog names that fragment.
"""

import asyncio
import re
from dataclasses import dataclass
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

_SECONDS_FOR_A_CLICK = 120


class PageError(Exception):
    """The page showed an error, or lacks the widget that was to be used."""


@dataclass(frozen=True)
class Element:
    kind: str
    """Such as `button`, `text_area` or `tab`."""
    proto: Any
    fragment: str

    @property
    def label(self) -> str:
        return re.sub(r"\\(.)", r"\1", getattr(self.proto, "label", ""))


class Tab:
    """Every action returns when the server has finished answering it."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.elements: dict[tuple[int, ...], Element] = {}
        self.query = ""
        self._page_hash = ""
        self._values: dict[str, WidgetState] = {}
        self._held: dict[str, ForwardMsg] = {}

    async def connect(self) -> None:
        address = f"{self.url.replace('http', 'ws', 1)}/_stcore/stream"
        self._socket = await connect(
            address, origin=self.url, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
        )

    async def close(self) -> None:
        await self._socket.close()

    def all(self, kind: str, label: str = "") -> list[Element]:
        """Return the elements of a kind whose labels start so, from the top of the page."""
        in_order = [self.elements[path] for path in sorted(self.elements)]
        return [element for element in in_order if element.kind == kind and element.label.startswith(label)]

    def find(self, kind: str, label: str = "") -> Element:
        found = self.all(kind, label)
        if not found:
            raise PageError(f"There is no {kind} {label!r} among {[one.label for one in self.all(kind)]}.")
        return found[0]

    async def open(self, page: str, query: str = "") -> None:
        """Follow a link to a page."""
        self._page_hash, self.query = "", query
        await self._run(page=page)

    async def click(self, button: Element) -> None:
        if button.proto.disabled:
            raise PageError(f"The button {button.label!r} is disabled.")
        await self._run(button.fragment, WidgetState(id=button.proto.id, trigger_value=True))

    def type_in_form(self, box: Element, words: str) -> None:
        """A form sends nothing until its button is clicked."""
        self._values[box.proto.id] = WidgetState(id=box.proto.id, string_value=words)

    async def enter(self, widget: Element, words: str) -> None:
        """Type in a box and leave it, or choose a picker's option or a tab."""
        self._values[widget.proto.id] = WidgetState(id=widget.proto.id, string_value=words)
        await self._run(widget.fragment)

    async def choose_segment(self, label: str, option: str) -> None:
        control = self.find("button_group", label)
        self._values[control.proto.id] = WidgetState(id=control.proto.id, string_array_value={"data": [option]})
        await self._run(control.fragment)

    async def _run(self, fragment: str = "", trigger: WidgetState | None = None, page: str = "") -> None:
        request = BackMsg()
        state = request.rerun_script
        state.query_string, state.fragment_id = self.query, fragment
        state.page_name, state.page_script_hash = page, self._page_hash
        state.context_info.url = self.url
        state.cached_message_hashes.extend(self._held)
        state.widget_states.widgets.extend(self._values.values())
        if trigger:
            state.widget_states.widgets.append(trigger)
        await self._socket.send(request.SerializeToString())
        async with asyncio.timeout(_SECONDS_FOR_A_CLICK):
            await self._receive_until_finished()
        shown = {getattr(element.proto, "id", "") for element in self.elements.values()}
        self._values = {id: value for id, value in self._values.items() if id in shown}
        errors = [one.proto.body for one in self.all("alert") if one.proto.format == Alert.ERROR]
        errors += [one.proto.message for one in self.all("exception")]
        if errors:
            raise PageError(errors[0])

    async def _receive_until_finished(self) -> None:
        while True:
            message = ForwardMsg.FromString(await self._socket.recv())
            path = tuple(message.metadata.delta_path)
            if message.ref_hash:
                message = self._held[message.ref_hash]
            elif message.metadata.cacheable:
                self._held[message.hash] = message
            kind = message.WhichOneof("type")
            if kind == "new_session":
                self._clear(list(message.metadata.run.fragment_ids))
            elif kind == "delta":
                self._place(path, message.delta)
            elif kind == "navigation":
                self._page_hash = message.navigation.page_script_hash
            elif kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    def _clear(self, fragments: list[str]) -> None:
        """Forget what a run is about to draw again: some fragments, or else the whole page."""
        for path, element in list(self.elements.items()):
            if not fragments or element.fragment in fragments:
                del self.elements[path]

    def _place(self, path: tuple[int, ...], delta: Any) -> None:
        holder = delta.new_element if delta.HasField("new_element") else delta.add_block
        if kind := holder.WhichOneof("type"):
            self.elements[path] = Element(kind, getattr(holder, kind), delta.fragment_id)
