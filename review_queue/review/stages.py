"""What a domain's review stages are. The automated checks always come first."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from basics.values import Json
from review_queue.store.database import Tx, once_a_snapshot
from review_queue.tables import DomainRow, TaskRow


@dataclass(frozen=True)
class Stage:
    name: str
    kind: Literal["review", "blind solve", "trials"] = "review"
    role: Literal["reviewer", "lead"] = "reviewer"
    approvals: int = 1
    checklist: tuple[str, ...] = ()
    """An approval must tick every item."""
    sample: float = 1
    """The share of tasks that go through it."""
    double: float = 0
    """The share of its tasks that two people review, neither seeing the other's work."""
    trials: int = 4
    """For trials: how many it waits for."""
    band: tuple[float, float] = (0, 1)
    """For trials: the lowest and highest share of them that may pass."""

    def to_json(self) -> Json:
        return asdict(self)


DEFAULT_STAGES = (
    Stage(
        "peer review",
        checklist=("The golden path does what the prompt asks, and no more.", "The prompt leaves one right outcome."),
        double=0.1,
    ),
    Stage("expert review", checklist=("The outcome is what the policy demands.", "A real customer could ask this.")),
    Stage("audit", checklist=("The earlier reviews hold up.",), sample=0.1),
)


@once_a_snapshot
def stages_of(tx: Tx, domain: str) -> tuple[Stage, ...]:
    row = tx.get(DomainRow, domain)
    if row is None or row.stages is None:
        return DEFAULT_STAGES
    return tuple(Stage(**{k: tuple(v) if isinstance(v, list) else v for k, v in s.items()}) for s in row.stages)  # type: ignore[arg-type]


def stage_of(tx: Tx, row: TaskRow) -> Stage | None:
    """None unless the task is in review."""
    return next((stage for stage in stages_of(tx, row.domain) if stage.name == row.stage), None)


def drawn(row: TaskRow, purpose: str, share: float) -> bool:
    """Whether a task falls in a sample. Editing or resubmitting it does not draw again."""
    digest = hashlib.sha256(repr((row.domain, row.id, purpose)).encode()).digest()
    between_0_and_1 = int.from_bytes(digest[:6]) / 256**6
    return between_0_and_1 < share


def with_stage_added(stages: Sequence[Stage], new: Stage) -> list[Stage]:
    """Return the stages with one more. A blind solve goes first, while no reviewer has seen the golden path."""
    if new.kind == "blind solve":
        return [new, *stages]
    return [*stages, new]
