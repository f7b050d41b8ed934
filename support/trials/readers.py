"""Scripted readers, for the local server."""

import json
import re


def answer_of(task, domain, **changes):
    """The answer of a reader who agrees with the task. It is for testing the machinery, never for measuring."""
    steps = [step for step in task.golden if domain.kind_of(step.tool) != "read"]

    def calls(actor):
        return [{"tool": step.tool, "arguments": step.arguments} for step in steps if step.actor == actor]

    answer = {
        "writes": calls("agent"),
        "customer_writes": calls("customer"),
        "refused": [ask.quote for ask in task.asks if ask.outcome == "refused"],
        "answers": [entry.value for entry in task.must_say],
        "doubt": None,
    }
    return {**answer, **changes}


def reader(answer, rules_out=lambda label: True):
    """A script that gives `answer`, which may be a function of the case's text, and then judges its rivals."""

    def script(request):
        case, last = request["messages"][1]["content"], request["messages"][-1]["content"]
        if '"ruled_out"' not in last:
            return json.dumps(answer(case) if callable(answer) else answer)
        listed = re.findall(r"^(\d+)\. (.*)$", last, re.MULTILINE)
        return json.dumps({"rivals": [{"number": int(n), "ruled_out": rules_out(label)} for n, label in listed]})

    return script
