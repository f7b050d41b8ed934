"""Fill a new workspace with a team and its tasks, and print who does what, as JSON.

python fill_workspace.py FOLDER PEOPLE PASSWORD

It runs under today's code and under the last release's, so it imports nothing from `support`. Half of the people are
authors, each with a retail or airline draft. The others review copies of the starter tasks. Everyone holds their role
in named domains only, which makes more work for the server than a role in all.
"""

import json
import sys
from importlib.util import find_spec

from argon2 import PasswordHasher

from authoring.edits import edited
from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from review_queue import OPERATOR, Workspace

HAS_READINGS = find_spec("review_queue.readings") is not None
if HAS_READINGS:
    from review_queue.people import accounts
    from review_queue.review import checks
    from review_queue.tasks.importing import import_tasks
    from validation.readings import Reading, ReadingCall
else:
    from review_queue.importing import import_tasks

    from review_queue import accounts, checks

DOMAINS = ("retail", "airline", "banking", "manufacturing")


def agreeing(task):
    """Return a made-up reading that agrees. Without one, today's review would open with a line-up."""
    writes = [ReadingCall.of(step.call) for step in task.golden]
    return [Reading(task=task.id, reader="model:stand-in", writes=writes, outcome_only=True)]


def with_a_question(task):
    """Return the task with its request typed in the wrong box, which raises a question that no reading settles."""
    prompt = task.prompt
    misplaced = " ".join((prompt.request, prompt.persona, prompt.instructions))
    return edited(task, prompt=edited(prompt, request="", instructions="", persona=misplaced))


def in_turns(domains):
    """Return the starter tasks of these domains, one from each in turn."""
    lists = [read_expanded(STARTER_FOLDER / domain).tasks for domain in domains]
    return [task for turn in zip(*lists, strict=False) for task in turn if not task.after]


def fill(workspace, people, password):
    more = {"readings_of": agreeing} if HAS_READINGS else {}
    accounts.HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)  # Signing in is not what is timed.
    accounts.create(workspace, OPERATOR, "admin", password)
    drafts, team = in_turns(DOMAINS[:2]), []
    for number in range(people):
        name, role = f"person{number}", "reviewer" if number % 2 else "author"
        accounts.create(workspace, OPERATOR, name, password, [(role, domain) for domain in DOMAINS])
        team.append({"name": name, "role": role})
        if role == "author":
            draft = edited(drafts[number // 2 % len(drafts)], id=f"draft-{number}")
            import_tasks(workspace, name, [draft], **more)
            team[-1] |= {"domain": draft.domain, "draft": draft.id}
    submitted = in_turns(DOMAINS)
    submitted[::2] = map(with_a_question, submitted[::2])
    import_tasks(workspace, OPERATOR, submitted, submit=True, **more)
    checks.run_waiting(workspace)
    return team


if __name__ == "__main__":
    with Workspace(sys.argv[1]) as opened:
        print(json.dumps(fill(opened, int(sys.argv[2]), sys.argv[3])))
