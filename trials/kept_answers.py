"""A reader's answers, kept in a file beside the conversations, so that grading again is free and gives the same."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from basics.errors import InputError
from basics.text_files import read_lines, unwritable
from task_format.detection import MAX_JSON_LINES_BYTES
from trials.grade_reader import ReaderReply, conversation_id
from trials.results import TrialResult
from trials.settings import Frozen
from trials.triage.settling import Answer, settled
from validation.grading.questions import Question

SUFFIX = ".answers.jsonl"
_START = '{"conversation":'


class _Line(Frozen):
    conversation: str
    question: str
    answer: bool | None
    """None records that this reader gave no answer that counts."""
    reader: str
    quote: str = ""
    problem: str = ""
    task: str = ""
    trial: int = 0
    asked: str = ""


def answers_beside(results: Path) -> Path:
    """Return where the answers about a file or a folder of conversations are kept."""
    results = results.resolve()
    return results.with_name(results.name.partition(".json")[0] + SUFFIX)


class KeptAnswers:
    """These are the answers in one file, which need not exist yet. Raises `InputError` if it holds anything else."""

    def __init__(self, file: Path, is_dry_run: bool = False) -> None:
        self.file = file
        self._is_dry_run = is_dry_run
        self._answers: dict[tuple[str, str], Answer] = {}
        self._problems: dict[tuple[str, str, str], str] = {}
        if not file.exists():
            return
        for number, text in read_lines(file, str(file), MAX_JSON_LINES_BYTES):
            if isinstance(text, InputError):
                raise text
            try:
                self._note(_Line.model_validate_json(text))
            except ValidationError:
                # A kill may have cut a line short. Its question is then asked again.
                if text.rstrip().endswith("}") or not _START.startswith(text.rstrip()[: len(_START)]):
                    fix = "Remove the line, or name another file with --answers."
                    raise InputError("This is not a reader's answer.", fix, file, f"line {number}") from None

    def applied_to(self, result: TrialResult) -> TrialResult:
        """Return a result with every kept answer to its questions."""
        if not self._answers or not result.questions:
            return result
        id = conversation_id(result)
        keys = [question.key for question in result.questions if (id, question.key) in self._answers]
        return settled(result, {key: self._answers[id, key] for key in keys})

    def count_about_others(self, results: Iterable[TrialResult]) -> int:
        """Return how many of the kept answers are to no question of these results."""
        if not self._answers:
            return 0
        asked: set[tuple[str, str]] = set()
        for result in results:
            id = conversation_id(result)
            asked.update((id, question.key) for question in result.questions)
        return len(self._answers.keys() - asked)

    def to_ask(self, result: TrialResult, reader: str) -> list[Question]:
        """Return a result's open questions, but for those that this reader has already failed to answer."""
        id = conversation_id(result)
        open_ones = self.applied_to(result).open_questions
        return [question for question in open_ones if (id, question.key, reader) not in self._problems]

    def require_writable(self) -> None:
        """Raise `InputError` if answers could not be kept, so that nothing is spent on them."""
        self._append("")

    def add(self, result: TrialResult, reply: ReaderReply, reader: str) -> None:
        """Keep a reply at once. What is kept already stays as it is."""
        id, lines = conversation_id(result), []
        for question in result.questions:
            answer, problem = reply.answers.get(question.key), reply.problems.get(question.key, "")
            is_new_problem = bool(problem) and (id, question.key, reader) not in self._problems
            if (id, question.key) in self._answers or not (answer or is_new_problem):
                continue
            line = _Line(
                conversation=id,
                question=question.key,
                answer=answer.is_yes if answer else None,
                reader=reader,
                quote=answer.quote if answer else "",
                problem=problem,
                task=result.task,
                trial=result.trial,
                asked=question.text,
            )
            self._note(line)
            lines.append(json.dumps(line.model_dump(exclude_defaults=True), separators=(",", ":")) + "\n")
        if lines and not self._is_dry_run:
            self._append("".join(lines))

    def _note(self, line: _Line) -> None:
        if line.answer is None:
            self._problems[line.conversation, line.question, line.reader] = line.problem
        else:
            self._answers[line.conversation, line.question] = Answer(line.answer, line.reader, line.quote)

    def _append(self, text: str) -> None:
        try:
            with self.file.open("a+b") as stream:
                if stream.tell():
                    stream.seek(-1, os.SEEK_END)
                    text = text if stream.read(1) == b"\n" else f"\n{text}"
                stream.write(text.encode())
        except OSError as error:
            problem = unwritable(self.file, error).problem
            raise InputError(problem, "Name another place for the answers with --answers.", self.file) from None
