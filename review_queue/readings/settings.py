"""How a domain's tasks are read by models."""

from dataclasses import asdict, dataclass

from sqlmodel import col, select, update

from review_queue.domains import catalog
from review_queue.errors import Refused
from review_queue.people.roles import require
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import DomainRow, ModelRow, ReadingRow, TaskRow
from review_queue.tasks.summaries import APPROVED
from review_queue.workspace import Workspace
from trials.settings import configured_models

MOST_READERS = 5


@dataclass(frozen=True)
class ReadingSettings:
    """A domain's reading settings say which models read its tasks, and how many must agree."""

    readers: int = 1
    """This many models must agree to witness a task. One person is always enough."""
    models: tuple[str, ...] = ()
    """The names of the models that read. With none, the first `readers` of the workspace's models do."""
    on_submitting: bool = True
    dollars: float | None = None
    """One job spends at most this."""


def current(workspace: Workspace, domain: str) -> ReadingSettings:
    """Return a domain's reading settings."""
    with workspace.read() as tx:
        return settings_of(tx, domain)


def reading_models(workspace: Workspace, domain: str) -> list[str]:
    """Return the names of the models that would read a domain's tasks. It is empty until a model is set up."""
    with workspace.read() as tx:
        return models_of(tx, domain)


def change(workspace: Workspace, who: str, domain: str, new: ReadingSettings) -> None:
    """Store a lead's settings. Approved tasks stay approved, and the others are held to the new number of readers."""
    if not 1 <= new.readers <= MOST_READERS:
        raise Refused(f"Ask for 1 to {MOST_READERS} readers.")
    if new.models and len(set(new.models)) < new.readers:
        raise Refused(f"Choose at least {new.readers} models, or ask for fewer readers.")
    if new.dollars is not None and not new.dollars > 0:
        raise Refused("A spending cap must be more than nothing.")
    catalog.domain(workspace, domain)
    if new.dollars is not None:
        _require_prices(workspace, new)
    with workspace.write() as tx:
        require(tx, who, "lead", domain)
        if unknown := sorted(set(new.models).difference(_model_names(tx))):
            raise Refused(f"This workspace has no model {unknown[0]}. An admin can add it under Models.")
        if new.readers != settings_of(tx, domain).readers:
            has_readings = col(TaskRow.id).in_(select(ReadingRow.task))
            affected = update(TaskRow).where(col(TaskRow.domain) == domain, col(TaskRow.stage) != APPROVED)
            tx.exec(affected.where(has_readings).values(check=None, verdict=""))
        tx.row(DomainRow, domain, "domain").reading = asdict(new)
        record(tx, who, "reading settings changed", domain, **asdict(new))


def settings_of(tx: Tx, domain: str) -> ReadingSettings:
    """Return a domain's reading settings, or the defaults if no lead has changed them."""
    row = tx.get(DomainRow, domain)
    if row is None or row.reading is None:
        return ReadingSettings()
    return ReadingSettings(**{**row.reading, "models": tuple(row.reading["models"])})


def readers_needed(tx: Tx, row: TaskRow) -> int:
    """Return how many models must agree on a task. Asking for more takes no approval away."""
    if row.stage == APPROVED:
        return 1
    return settings_of(tx, row.domain).readers


def models_of(tx: Tx, domain: str) -> list[str]:
    """Return the names of the models that read a domain's tasks."""
    return _readers_among(_model_names(tx), settings_of(tx, domain))


def _require_prices(workspace: Workspace, settings: ReadingSettings) -> None:
    # Every command imports this module, and most never need the models' client.
    from review_queue.trials import models
    from trials.models import check_model

    available = {model.name: model for model in models.available(workspace)}
    for name in _readers_among(list(available), settings):
        check_model(available[name], capped=True)


def _readers_among(available: list[str], settings: ReadingSettings) -> list[str]:
    if settings.models:
        return [name for name in settings.models if name in available]
    return available[: settings.readers]


def _model_names(tx: Tx) -> list[str]:
    named = [model.name for model in configured_models()]
    added = tx.exec(select(ModelRow.name).order_by(col(ModelRow.name))).all()
    return list(dict.fromkeys([*named, *added]))
