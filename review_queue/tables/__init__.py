"""The schema. A change here needs a migration in `migrations/versions`; a test holds the two equal."""

from review_queue.tables.batches import BatchRow, BatchTaskRow
from review_queue.tables.domain_versions import DomainDraftRow, DomainVersionRow
from review_queue.tables.people import AccountRow, AttemptRow, GrantRow, QualificationRow, ThrottleRow, TokenRow
from review_queue.tables.readings import LineUpRow, ReadingRow, ReadReportRow, UnfinishedSolveRow
from review_queue.tables.reviews import (
    AnswerRow,
    AssignmentRow,
    CommentRow,
    FlagRow,
    GuidelineRow,
    ReviewRow,
    SkipRow,
    SolveRow,
    ThreadRow,
)
from review_queue.tables.tasks import BlobRow, CheckRow, DomainRow, EventRow, RevisionRow, TaskRow, TermRow
from review_queue.tables.work import JobRow, LabelRow, ModelRow, ReleasedRow, ReleaseRow, TrialRow

__all__ = [
    "AccountRow",
    "AnswerRow",
    "AssignmentRow",
    "AttemptRow",
    "BatchRow",
    "BatchTaskRow",
    "BlobRow",
    "CheckRow",
    "CommentRow",
    "DomainDraftRow",
    "DomainRow",
    "DomainVersionRow",
    "EventRow",
    "FlagRow",
    "GrantRow",
    "GuidelineRow",
    "JobRow",
    "LabelRow",
    "LineUpRow",
    "ModelRow",
    "QualificationRow",
    "ReadReportRow",
    "ReadingRow",
    "ReleaseRow",
    "ReleasedRow",
    "ReviewRow",
    "RevisionRow",
    "SkipRow",
    "SolveRow",
    "TaskRow",
    "TermRow",
    "ThreadRow",
    "ThrottleRow",
    "TokenRow",
    "TrialRow",
    "UnfinishedSolveRow",
]
