"""Reading through files: blind cases for any reader, and a provider's batch of requests and results."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from basics.errors import InputError
from basics.own_files import require_own_lines
from basics.text_files import replacing
from trials.batch_files import BatchReply, BatchRequest, write_requests
from trials.reading.asking import reader_name
from trials.reading.messages import case_messages
from trials.reading.replies import reading_in_reply
from validation.batch import Member
from validation.readings import Reading, stamped
from validation.readings.cases import BlindCase, blind_case
from validation.readings.model import MODEL
from validation.replay import SetupError


def case_of(member: Member) -> BlindCase:
    """Return a task's case. Raises `InputError`, with the task's file, if its set-up fails."""
    try:
        return blind_case(member.task, member.domain, member.siblings)
    except SetupError as error:
        raise InputError(str(error), "Correct the set-up.", member.file, member.place) from None


def write_cases(file: Path, cases: Iterable[BlindCase]) -> int:
    """Write the cases whole or not at all, and return how many. Raises `InputError` if the file holds anything else."""
    require_own_lines(file, {"case", "policy", "prompt"}, "blind cases")
    count = 0
    with replacing(file) as stream:
        for case in cases:
            stream.write(f"{json.dumps(case.to_json(), ensure_ascii=False)}\n".encode(errors="replace"))
            count += 1
    return count


def write_reading_requests(file: Path, cases: Iterable[tuple[Member, BlindCase]], model: str) -> int:
    """Write a batch request for each case, under the case's key, and return how many."""

    def requests() -> Iterator[BatchRequest]:
        for member, case in cases:
            yield BatchRequest(case.key, case_messages(case, member.domain))

    return write_requests(file, requests(), model)


def reading_of_reply(member: Member, key: str, reply: BatchReply, file: str, model: str | None = None) -> Reading:
    """Return the reading in a batch's reply to the case with this key, bound to the task.

    Raises `InputError` if the reply holds none, or if the task is no longer what the model was shown.
    """
    task = member.task
    fix = "Send it in a new batch."
    if key != case_of(member).key:
        raise InputError(f"Task {task.id} or its domain has changed since its request.", fix, file, reply.place)
    name = model or reply.model
    try:
        reading = reading_in_reply(reply.text, task.id, reader_name(name) if name else MODEL)
    except InputError as error:
        raise InputError(f"Task {task.id} was not read. {error.problem}", fix, file, reply.place) from None
    return stamped(reading, task, member.domain, member.siblings)
