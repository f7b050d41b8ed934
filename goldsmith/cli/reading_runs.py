"""The ways in which `goldsmith read` gets tasks read. Each adds what it could not use to `errors`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.errors import InputError
from domains.kit.tool_errors import CodeStopped
from goldsmith.cli.inputs.reading_inputs import ReadingKeeper, Readings
from goldsmith.cli.progress import ProgressLine
from goldsmith.cli.terminal import printable, show
from trials.batch_files import read_batch_results
from trials.budget import Budget
from trials.models import check_model
from trials.reading import read_tasks_with, reader_name
from trials.reading.batches import case_of, reading_of_reply, write_cases, write_reading_requests
from trials.results import Usage
from trials.settings import ModelSettings
from validation.batch import Batch, Member
from validation.readings import has_lapsed, stamped
from validation.readings.cases import TASK_KEY_LENGTH, BlindCase, task_key
from validation.readings.files import add_readings, readings_file_for
from validation.readings.model import same_reader
from validation.replay import SetupError, earlier_tasks
from validation.subject import Subject

_NEXT = "Run goldsmith check to compare them with the golden paths."


def chosen(
    batch: Batch, only: Sequence[str], path: Path, errors: list[InputError]
) -> tuple[list[Member], list[InputError]]:
    """Return the tasks that --task names, or all of them, but for those whose set-up fails.

    Beside them is an error for each task on which the domain's code does not finish, which holds up no other.
    """
    members, unfinished, ids = [], [], set()
    for member in batch:
        ids.add(member.task.id)
        if only and member.task.id not in only:
            continue
        # The batch reads siblings from one open file, which threads can't share.
        earlier = {task.id: task for task in earlier_tasks(member.task, member.siblings)}
        try:
            _ = Subject(member.task, member.domain, earlier).steps
            members.append(replace(member, siblings=earlier))
        except SetupError as error:
            errors.append(InputError(str(error), "Correct the set-up.", member.file, member.place))
        except CodeStopped as error:
            unfinished.append(_about(member, error))
    errors += [InputError(f"There is no task {id} here.", "Check its id.", path) for id in only if id not in ids]
    return members, unfinished


def unread_by(model: str, members: list[Member], again: bool, errors: list[InputError]) -> list[Member]:
    """Return the tasks of which this model has no reading that still holds, or all of them with `again`."""
    kept = Readings()
    waiting = []
    for member in members:
        own = [reading for reading in kept.beside(member) if reading.who == same_reader(reader_name(model))]
        if again or all(has_lapsed(reading, member.task, member.domain, member.siblings) for reading in own):
            waiting.append(member)
    errors += kept.errors
    if done := len(members) - len(waiting):
        print(printable(f"Resuming: {model} has already read {done:,} of {len(members):,}."), file=sys.stderr)
    return waiting


def save_cases(members: list[Member], file: Path, errors: list[InputError]) -> None:
    """Write the blind cases."""
    if members:
        count = write_cases(file, (case for _, case in _cases(members, errors)))
        show([f"Wrote {counted(count, 'blind case')} to {file}. Give the answers to goldsmith check --readings."])


def save_requests(members: list[Member], file: Path, model: str, errors: list[InputError]) -> None:
    """Write a batch's requests."""
    if not members:
        show(["There is nothing to read, so no file was written. --again asks for new readings."])
        return
    count = write_reading_requests(file, _cases(members, errors), model)
    show([f"Wrote {counted(count, 'request')} to {file}. Give the batch's results to goldsmith read --results."])


def keep_results(members: list[Member], file: Path, model: str | None, errors: list[InputError]) -> None:
    """Keep the readings in a batch's results."""
    results = read_batch_results(file, str(file))
    errors += results.errors
    by_task = defaultdict(list)
    for member in members:
        by_task[task_key(member.task)].append(member)
    kept, strangers = 0, []
    with ReadingKeeper() as keeper:
        for key, reply in results.replies.items():
            if key[:TASK_KEY_LENGTH] not in by_task:
                strangers.append(reply.place)
            for member in by_task.get(key[:TASK_KEY_LENGTH], ()):
                try:
                    reading = reading_of_reply(member, key, reply, str(file), model)
                except InputError as error:
                    errors.append(error)
                    continue
                keeper.add(member, reading)
                kept += 1
    if strangers:
        problem = f"No task here matches {counted(len(strangers), 'result')}."
        errors.append(InputError(problem, "Name the tasks that the requests were for.", file, first_few(strangers)))
    _show_kept(kept, keeper)


def keep_readings(members: list[Member], file: Path, errors: list[InputError]) -> None:
    """Keep readings that were made elsewhere, each bound to its task as it is now."""
    readings = Readings([file])
    kept = 0
    with ReadingKeeper() as keeper:
        for member in members:
            task = (member.task, member.domain, member.siblings)
            given = readings.given.of(member.task)
            if len({reading.who for reading in given}) < len(given):
                problem = f"Task {member.task.id} has several readings by one reader, and only one can be kept."
                errors.append(InputError(problem, "Give each reader a name of its own, as in model:NAME.", file))
                continue
            for reading in given:
                if has_lapsed(reading, *task):
                    problem = f"Task {member.task.id} or its domain has changed since it was read."
                    errors.append(InputError(problem, "Have it read again.", file))
                else:
                    keeper.add(member, stamped(reading, *task))
                    kept += 1
    errors += readings.errors
    readings.note_unused()
    if readings.given.unused and not kept:
        errors.append(InputError("None of these readings is of a task here.", "Name the tasks that were read.", file))
    _show_kept(kept, keeper)


def foretell(members: list[Member], model: ModelSettings, cap: float | None) -> None:
    """Say what `ask_model` would ask for."""
    check_model(model, capped=cap is not None)
    show([f"{model.name} would read {counted(len(members), 'task')}."])


def ask_model(members: list[Member], model: ModelSettings, workers: int, cap: float | None, lookups: bool) -> bool:
    """Have a model read the tasks, and return whether it read them all."""
    check_model(model, capped=cap is not None)
    # A folder that can't be written to is found out before anything is spent.
    for file in dict.fromkeys(readings_file_for(member.file) for member in members):
        is_new = not file.exists()
        add_readings(file, [])
        if is_new:
            file.unlink()
    budget, usage = Budget(cap), Usage()
    not_read: Counter[str] = Counter()
    with ReadingKeeper() as keeper, closing(read_tasks_with(model, members, workers, budget, lookups)) as results:
        for done, (member, result) in enumerate(results, 1):
            usage += result.usage
            if result.reading:
                keeper.add(member, result.reading)
            else:
                not_read[result.problem] += 1
            if result.ended not in ("stopped", "spending_cap"):
                line = f"[{done}/{len(members)}] {member.task.id}: {'read' if result.reading else 'not read'}."
                print(printable(f"{line} {result.problem}".strip()), file=sys.stderr)
    if not members:
        show(["There is nothing to read. --again asks for new readings."])
        return True
    _show_kept(len(members) - not_read.total(), keeper)
    cost = "" if usage.cost is None else f", which cost ${usage.cost:.4f}"
    show([f"The model took {usage.input_tokens:,} tokens in and gave {usage.output_tokens:,} out{cost}."])
    if not_read:
        [(reason, _)] = not_read.most_common(1)
        problem = f"Not read: {counted(not_read.total(), 'task')}. {reason} Run the same command again to go on."
        print(printable(problem), file=sys.stderr)
    return not not_read


def _cases(members: list[Member], errors: list[InputError]) -> Iterator[tuple[Member, BlindCase]]:
    with ProgressLine("Prepared") as progress:
        for done, member in enumerate(members, 1):
            try:
                yield member, case_of(member)
            except InputError as error:
                errors.append(_about(member, error))
            progress(done, len(members))


def _about(member: Member, error: InputError) -> InputError:
    """Return an error that names the task, unless it names a file already."""
    if error.file:
        return error
    return InputError(f"Task {member.task.id} is left out. {error.problem}", error.fix, member.file, member.place)


def _show_kept(count: int, keeper: ReadingKeeper) -> None:
    if count:
        show([f"Kept {counted(count, 'reading')} in {first_few([str(file) for file in keeper.files])}. {_NEXT}"])
    else:
        show(["No reading was kept."])
