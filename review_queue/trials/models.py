"""The language models that the workbench offers. A key is never among their settings: keys stay in the environment."""

from typing import Any

from sqlmodel import col, select

from review_queue.errors import Refused
from review_queue.people.roles import require
from review_queue.store.events import record
from review_queue.tables import ModelRow
from review_queue.workspace import Workspace
from trials.models import check_model, scrubbed
from trials.settings import LONGEST_NAME, ModelSettings, configured_models


def available(workspace: Workspace) -> list[ModelSettings]:
    """Return the models that the environment names, then those that an admin added."""
    named = configured_models()
    return named + [model for model in added(workspace) if all(model.name != other.name for other in named)]


def added(workspace: Workspace) -> list[ModelSettings]:
    """Return the models that an admin added, in the order of their names."""
    with workspace.read() as tx:
        return [
            ModelSettings.model_validate(row.settings) for row in tx.exec(select(ModelRow).order_by(col(ModelRow.name)))
        ]


def add(
    workspace: Workspace,
    who: str,
    name: str,
    address: str = "",
    price: tuple[float, float] | None = None,
    *,
    ollama: bool = False,
    replace: bool = True,
    **settings: Any,
) -> ModelSettings:
    """Add a model, with `replace` in place of any of the same name. `settings` are further fields of `ModelSettings`.

    A server at `address` is sent no key. It is spoken to in OpenAI's protocol, or with `ollama` in Ollama's own.
    """
    with workspace.read() as tx:
        require(tx, who, "admin")
    name, address = name.strip(), address.strip()
    if scrubbed(typed := f"{name} {address}") != typed:
        raise Refused("That looks like an API key. Goldsmith never stores keys: put it in the environment instead.")
    stored = name
    if address and ollama:
        stored = f"ollama_chat/{name.removeprefix('ollama_chat/')}"
        address = address.rstrip("/").removesuffix("/v1")  # That path is for OpenAI's protocol.
    elif address:
        stored = f"openai/{name.removeprefix('openai/')}"
    if len(name.split()) != 1 or len(stored) > LONGEST_NAME:
        raise Refused(f"Give the model's name: one word, of at most {LONGEST_NAME} characters.")
    if "://" in name:  # Some providers' clients would call that address, and hand it the provider's key.
        raise Refused("A model's name can't hold an address. Add it as a server of your own.")
    if any(stored == model.name for model in configured_models()):
        raise Refused(f"The environment already names the model {stored}.")
    model = ModelSettings(name=stored, api_base=address, price=price, send_key=not address, **settings)
    check_model(model)
    with workspace.write() as tx:
        present = tx.get(ModelRow, model.name)
        if present and not replace:
            raise Refused(f"There is already a model {model.name}. Say that this one is to replace it.")
        tx.merge(ModelRow(name=model.name, settings=model.model_dump(mode="json")))
        record(tx, who, "model added", model=model.name, address=address)
    return model


def remove(workspace: Workspace, who: str, name: str) -> None:
    """Stop offering a model. Its trials stay."""
    with workspace.write() as tx:
        require(tx, who, "admin")
        tx.delete(tx.row(ModelRow, name, "model"))
        record(tx, who, "model removed", model=name)
