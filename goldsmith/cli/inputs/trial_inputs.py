"""What the trial commands read: tasks to play, models, and results."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from basics.errors import InputError
from domains.kit import Domain
from domains.kit.tool_errors import CodeStopped
from goldsmith.cli.inputs.grade_inputs import Graders
from goldsmith.cli.inputs.task_inputs import Domains, exit_on, load_inputs
from task_format import Task
from trials.earlier_results import EARLIER
from trials.recorded import regraded
from trials.result_files import holds_results, read_results
from trials.results import TrialResult
from trials.settings import ModelSettings, configured_models, model_named
from trials.triage import reviewed
from validation.batch import Member
from validation.replay import SetupError, start_state


def tasks_to_play(path: Path, domain: str | None, db: Path | None, only: Sequence[str]) -> list[Member]:
    """Return the chosen tasks, or end the command if any can't be used: nothing is spent on half of what was meant."""
    inputs, errors = load_inputs(path, domain, db)
    exit_on(errors)
    siblings: dict[str, dict[str, Task]] = defaultdict(dict)
    for item in inputs:
        siblings[item.task.domain][item.task.id] = item.task
    for id in sorted(set(only) - {item.task.id for item in inputs}):
        errors.append(InputError(f"There is no task {id} here.", "Check its id.", path))
    members = []
    for item in inputs:
        if only and item.task.id not in only:
            continue
        member = Member(item.task, item.domain, siblings[item.task.domain], item.entry.file, item.entry.place)
        members.append(member)
        try:
            start_state(member.task, member.domain, member.siblings)
        except SetupError as error:
            errors.append(InputError(str(error), "Correct the set-up.", member.file, member.place))
        except CodeStopped:
            pass  # Its trials meet the same before any model is called. They are lost, and the others go on.
    exit_on(errors)
    return members


def model_from(name: str | None, api_base: str | None, price: str | None = None, **more: Any) -> ModelSettings:
    """Return the settings of the model that a command names, or else of the first that the environment names."""
    if not name and not configured_models():
        fix = "Name one with --model, as in openai/gpt-4o, or set GOLDSMITH_MODEL. For a local server, add --api-base."
        raise InputError("No model is set up.", fix)
    return model_named(name or configured_models()[0].name, api_base, price, **more)


class Results:
    """This reads Goldsmith's own results as they were graded, and recorded conversations graded now."""

    def __init__(self, files: Sequence[Path], tasks: Path | None, domain: str | None, db: Path | None) -> None:
        if tasks and not tasks.exists():
            raise InputError("There is no such file or folder.", "Check the path.", tasks)
        self._domains = Domains(tasks or files[0], domain, db)
        self._used: dict[str, Domain] = {}
        self.were_graded_here = False
        """This says whether any result needed its task and its domain."""
        found: list[TrialResult] = []
        for file in files:
            if not file.is_dir() and holds_results(file, str(file)):
                results = read_results(file, str(file))
                if tasks and any(map(_is_unsure_from_earlier, results)):
                    self.were_graded_here = True
                    results = _graded_afresh(results, Graders(file, tasks, domain, db))
                found += results
                continue
            self.were_graded_here = True
            graders = Graders(file, tasks, domain, db)
            exit_on(graders.errors)
            for recording in graders.recordings:
                found.append(graders.result_of(recording))
                played_in = graders.of(recording).subject.domain
                self._used[played_in.name] = played_in
        self.all = reviewed({result.id: result for result in found}.values())

    def domain_named(self, name: str) -> Domain:
        """Return the domain in which some of the results were played."""
        return self._used.get(name) or self._domains.named(name)


def _is_unsure_from_earlier(result: TrialResult) -> bool:
    return any(question.key == EARLIER for question in result.questions)


def _graded_afresh(results: list[TrialResult], graders: Graders) -> list[TrialResult]:
    """Grade an earlier release's unsure results afresh where their tasks are given, since many are then sure."""
    exit_on(graders.errors)
    subjects = {subject.task.revision: subject for subject in (graders.of(one).subject for one in graders.recordings)}
    for number, result in enumerate(results):
        if _is_unsure_from_earlier(result) and result.revision in subjects:
            results[number] = regraded(result, subjects[result.revision])
    return results
