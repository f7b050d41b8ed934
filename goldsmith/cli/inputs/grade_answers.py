"""Getting answers to the open questions of grades: from a model, or through batch files."""

import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from basics.english.plurals import counted
from basics.errors import InputError
from goldsmith.cli.progress import ProgressLine
from goldsmith.cli.terminal import printable
from trials.batch_files import BatchRequest, read_batch_results, write_requests
from trials.budget import Budget, TrialEnded
from trials.grade_reader import ReaderReply, ask, checked_reply, conversation_id, request_for
from trials.kept_answers import KeptAnswers
from trials.models import Model, check_model
from trials.results import TrialResult
from trials.settings import ModelSettings

_MOST_FAILURES = 8
"""After the provider has failed this many times, the other conversations are not sent."""


class Reading:
    """A reading gets answers for the unsure grades among some results, and keeps each as it comes."""

    def __init__(self, results: Sequence[TrialResult], policies: Mapping[str, str], kept: KeptAnswers) -> None:
        self._unsure = {conversation_id(result): result for result in results if result.open_questions}
        self._policies, self._kept = policies, kept

    def from_model(self, settings: ModelSettings, max_cost: float | None, workers: int, dry_run: bool) -> bool:
        """Ask a model what it has not been asked yet, and return whether every request was answered."""
        waiting = [(result, self._kept.to_ask(result, settings.name)) for result in self._unsure.values()]
        waiting = [(result, questions) for result, questions in waiting if questions]
        if not waiting:
            return True
        check_model(settings, capped=max_cost is not None)
        if dry_run:
            _tell(f"{settings.name} would read {counted(len(waiting), 'conversation')}. These grades lack its answers.")
            return True
        self._kept.require_writable()
        budget, failures = Budget(max_cost), []
        with ThreadPoolExecutor(workers) as pool, ProgressLine("Read") as progress:
            asked = {}
            for result, questions in waiting:
                model = Model(settings, budget=budget)
                asked[pool.submit(ask, model, result, questions, self._policies[result.domain])] = result
            try:
                for done, future in enumerate(as_completed(asked), 1):
                    try:
                        self._keep(asked[future], future.result(), settings.name)
                    except TrialEnded as error:
                        failures.append(error.detail)
                    if len(failures) >= _MOST_FAILURES:
                        budget.stop(failures[0])
                    progress(done)
            finally:
                budget.stop("The run was interrupted.")
        cost = f" for ${budget.spent:.4f}" if budget.spent else ""
        read = counted(len(waiting) - len(failures), "conversation")
        _tell(f"{settings.name} read {read}{cost}. Its answers are kept in {self._kept.file}.")
        if failures:
            _tell(f"Not read: {len(failures):,}. {failures[0]} Run the same command again to go on.")
        return not failures

    def to_batch(self, file: Path, model: str) -> None:
        """Write a batch request for each conversation that still has open questions."""
        requests = []
        for id, result in self._unsure.items():
            if questions := self._kept.applied_to(result).open_questions:
                requests.append(BatchRequest(id, request_for(result, questions, self._policies[result.domain])))
        count = write_requests(file, requests, model)
        _tell(f"Wrote {counted(count, 'request')} to {file}. Give the batch's results to --batch-results.")

    def from_batch(self, file: Path, model: str | None) -> list[InputError]:
        """Keep the answers in a batch's results, and return an error for each line that could not be used."""
        batch = read_batch_results(file, str(file))
        for id, reply in batch.replies.items():
            if id not in self._unsure:
                fix = "Grade the same conversations and tasks for which the requests were written."
                batch.errors.append(InputError(f"Request {id} is about no unsure grade here.", fix, file, reply.place))
                continue
            result, reader = self._unsure[id], reply.model or model or "a batch"
            questions = self._kept.applied_to(result).open_questions
            self._keep(result, checked_reply(result, questions, reply.text, reader), reader)
        if used := len(batch.replies.keys() & self._unsure.keys()):
            _tell(f"Read {counted(used, 'reply', 'replies')}. The answers are kept in {self._kept.file}.")
        return batch.errors

    def _keep(self, result: TrialResult, reply: ReaderReply, reader: str) -> None:
        self._kept.add(result, reply, reader)
        for key, problem in reply.problems.items():
            _tell(f"Task {result.task}, trial {result.trial}, question {key}: {problem}")


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
