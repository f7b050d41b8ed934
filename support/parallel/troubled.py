"""A user's own domain in which one tool, rule, choice, label or module misbehaves, and only about lamp L200."""

import json
import shutil

from support.review_queue.office import LAMPS, task

WAYS = {
    "loop": "while True: time.sleep(0.02)",
    "sleep": "time.sleep(600)",
    "swallow": "while True:\n            try: time.sleep(600)\n            except BaseException: pass",
    "exit": "sys.exit(0)",
    "quit": "os._exit(0)",
    "crash": "raise KeyError('wick')",
}
_CODE = '''
import os, sys, time
from pathlib import Path
from typing import Annotated, Literal
from goldsmith import ALLOWED, Option, Ref, choices, label, rule, tool

def _trouble(where, lamp_id):
    if where == {where!r} and lamp_id == "L200" and not Path({mended!r}).exists():
        {way}

_trouble("module", "L200")

@tool("write")
def paint(db, lamp_id: Annotated[str, Ref("lamps")], colour: Literal["red", "blue", "gold"]):
    """Paint a lamp."""
    _trouble("tool", lamp_id)
    lamp = db.lamps.edit(lamp_id)
    lamp.update(colour=colour, coats=lamp.coats + 1)
    return lamp

@rule("paint.sealed", on="paint")
def troubled_rule(lamp_id):
    _trouble("rule", lamp_id)
    return ALLOWED

@choices("paint", "colour")
def troubled_choice(lamp_id):
    _trouble("choice", lamp_id)
    for colour in ("red", "blue", "gold"):
        yield Option(colour, colour, {{"colour": colour}})

@label("lamps")
def troubled_label(db, record):
    lamp_id = next(id for id, lamp in db.lamps.items() if lamp is record)
    _trouble("label", lamp_id)
    return f"the lamp {{lamp_id}}"
'''


class Troubled:
    """The task `bad` paints the lamp L200, and the task `good` another. While `mended` exists, nothing misbehaves."""

    def __init__(self, folder, where, way):
        self.domain, self.file, self.mended = folder / "lamps", folder / "tasks.jsonl", folder / "mended"
        shutil.copytree(LAMPS, folder / "plain")
        self.domain.mkdir()
        (self.domain / "domain.toml").write_text('name = "lamps"\nextends = "../plain"\n')
        (self.domain / "tools.py").write_text(_CODE.format(where=where, way=WAYS[way], mended=str(self.mended)))
        self.bad, self.good = task("bad", lamp="L200"), task("good")
        self.file.write_text("".join(json.dumps(one.to_json()) + "\n" for one in (self.bad, self.good)))
        self.tasks = [self.file, "--domain", self.domain]
