"""Check results as JUnit XML: a test case for each task, and one in error for each input that could not be used."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from basics.errors import InputError
from basics.text_files import replacing
from goldsmith.cli.reports.findings import finding_lines
from goldsmith.cli.terminal import printable
from validation.batch import Member
from validation.readings import NOT_YET_READ, passes_checks
from validation.reports import Report

_SUITE = '<testsuite name="goldsmith check"'
_HEADER_BYTES = 500


class JUnit:
    """A task with an open question that does not fail is skipped. One that is only unread passes, and says so."""

    def __init__(self, fails: Callable[[Report], bool]) -> None:
        self._fails = fails
        self._cases: list[bytes] = []
        self._counts: Counter[str] = Counter()

    def add(self, member: Member, report: Report) -> None:
        if report.verdict == "valid":
            self._case(report.task, report.domain, member.file)
            return
        if passes_checks(report) and not self._fails(report):
            self._case(report.task, report.domain, member.file, "system-out", text=NOT_YET_READ)
            return
        findings = [finding for finding in report.findings if finding.severity != "note"]
        text = "\n".join(line for finding in findings for line in finding_lines(finding, member.domain))
        result = "failure" if self._fails(report) else "skipped"
        message = NOT_YET_READ if passes_checks(report) else f"{report.verdict}: {findings[0].message}"
        self._case(report.task, report.domain, member.file, result, message, text)

    def write(self, file: Path, errors: Sequence[InputError]) -> None:
        """Write the report. Raises `InputError` if the file holds anything but an earlier one."""
        _require_own(file)
        for error in errors:
            name = ", ".join(filter(None, (error.file, error.place))) or "input"
            self._case(name, "unusable input", error.file, "error", error.problem, str(error))
        counts = self._counts
        totals = f'tests="{counts.total()}" failures="{counts["failure"]}" errors="{counts["error"]}"'
        with replacing(file) as stream:
            stream.write(f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {totals}>\n'.encode())
            stream.write(f'{_SUITE} {totals} skipped="{counts["skipped"]}">\n'.encode())
            stream.writelines(self._cases)
            stream.write(b"</testsuite>\n</testsuites>\n")

    def _case(self, name: str, group: str, file: str, result: str = "", message: str = "", text: str = "") -> None:
        case = Element("testcase", name=printable(name), classname=printable(group), file=printable(file))
        if result:
            attributes = {"message": printable(message)} if message else {}
            SubElement(case, result, attributes).text = printable(text)
        self._counts[result] += 1
        self._cases.append(tostring(case, encoding="unicode").encode() + b"\n")


def _require_own(file: Path) -> None:
    if not file.is_file():
        return
    with file.open("rb") as stream:
        start = stream.read(_HEADER_BYTES)
    if start and _SUITE.encode() not in start:
        raise InputError("This file holds something other than Goldsmith's JUnit report.", "Name another file.", file)
