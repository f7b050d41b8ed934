"""A small domain of crates, whose data, rules and side effects a test chooses."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from domains.kit import Domain, Option, Ref, Request, ToolError, choices, require, rule, tool
from domains.kit.policy import parse_policy
from domains.kit.settings import Settings
from domains.kit.state import Base, State
from task_format import Task
from validation.checking import check_task
from validation.readings import UNREAD, passes_checks

CrateId = Annotated[str, Ref("crates")]
VALUES = {"paint": ("colour", ("red", "green", "blue")), "ship": ("carrier", ("rail", "barge")), "scrap": (None, ())}
POLICY = parse_policy("- [paint] Not every crate may be painted.\n- [ship] Or shipped.\n- [scrap] Or scrapped.")


def crate(material="oak", colour="red", **more):
    return {"material": material, "colour": colour, "status": "stored", **more}


def depot(crates, forbids=lambda tool, crate, value: False, stamps=False):
    """With `stamps`, shipping notes the crate's colour, so the order of the two writes matters."""

    @tool("write")
    def paint(db, crate_id: CrateId, colour: Literal["red", "green", "blue"]):
        if db.crates[crate_id].colour == colour:
            raise ToolError("It has that colour.")
        db.crates.edit(crate_id).colour = colour

    @tool("write")
    def ship(db, crate_id: CrateId, carrier: Literal["rail", "barge"]):
        if db.crates[crate_id].status != "stored":
            raise ToolError("It is gone.")
        record = db.crates.edit(crate_id)
        record.update(status="away", carrier=carrier, stamp=record.colour if stamps else None)

    @tool("write")
    def scrap(db, crate_id: CrateId):
        if db.crates[crate_id].status != "stored":
            raise ToolError("It is gone.")
        db.crates.edit(crate_id).status = "junk"

    @tool("read")
    def list_crates(db):
        return dict(db.crates.items())

    @tool("handoff")
    def escalate(db):
        return "A person takes over."

    @choices(tuple(VALUES), "crate_id")
    def all_crates(db):
        for id, record in db.crates.items():
            facts = {name: record.get(name) for name in ("material", "made", "weight")}
            yield Option(id, f"the {record.material} crate {id}", facts)

    def permitted(db, call):
        value = call.arguments.get(VALUES[call.tool][0])
        return require(not forbids(call.tool, db.crates[call.arguments["crate_id"]], value), "That is forbidden.")

    rules = []
    for name in VALUES:
        permitted.__name__ = f"may_{name}"
        rules.append(rule(name, on=name)(permitted))
    parts = [paint, ship, scrap, list_crates, escalate, all_crates, *rules, Request("escalate", ("escalate",))]
    settings = Settings(name="depot", clock=datetime(2025, 1, 1))
    domain = Domain(Path("depot"), settings, POLICY, {"parts": parts}, {})
    vars(domain)["start"] = State(Base({"crates": crates}, settings.clock, {}))
    return domain


def step(tool, crate_id, value=None, **more):
    return {"tool": tool, "arguments": {"crate_id": crate_id} | ({VALUES[tool][0]: value} if value else {}), **more}


def task(request, *golden, **more):
    fields = {"id": "t", "domain": "depot", "prompt": {"request": request}, **more}
    return Task.model_validate({**fields, "golden": [{"tool": "list_crates"}, *golden]})


def checked(domain, request, *golden, **more):
    return check_task(task(request, *golden, **more), domain)


def codes(report):
    return [finding.code for finding in report.findings if finding.severity != "note" and finding.code != UNREAD]


def standing(report):
    """The verdict, where a task that lacks only a reading counts as "passes"."""
    return "passes" if passes_checks(report) else report.verdict


def found(report, code):
    return next(finding for finding in report.findings if finding.code == code)


def statuses(report):
    return {decision.argument: decision.status for decision in report.decisions}


CRATES = {
    "CR10": crate("oak", made="2024-01-05", weight=12),
    "CR20": crate("oak", made="2024-03-09", weight=30),
    "CR30": crate("pine", made="2024-03-09", weight=7),
}
DEPOT = depot(CRATES)
NO_OAK_SCRAP = depot(CRATES, lambda tool, record, value: tool == "scrap" and record.material == "oak")
