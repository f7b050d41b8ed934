"""What other processes do to a workspace."""

import multiprocessing
import os
import signal
from contextlib import suppress
from itertools import count

from sqlalchemy import event

from review_queue import Missing, Workspace
from review_queue.review import claims, reviews
from review_queue.tasks import drafts
from support.review_queue.office import ref, task

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__, "psycopg", "alembic.command", "sqlalchemy.dialects.postgresql"])
PATIENCE = 300


def review_everything(folder, url, who, start, results):
    """Hands back each task and stage that it was given, or the error that stopped it."""
    try:
        with Workspace(folder, url) as workspace:
            start.wait(PATIENCE)
            decided = []
            while seen := claims.next_task(workspace, who):
                reviews.decide(workspace, who, seen, "approve")
                decided.append((seen.id, seen.stage, who))
        results.put(decided)
    except Exception as error:
        results.put(repr(error))


def keep_writing(folder, url, prefix, acknowledge):
    """Acknowledges each task only once it is saved and submitted."""
    workspace = Workspace(folder, url)
    for number in count():
        id = drafts.save(workspace, "ana", task(f"{prefix}-{number}")).id
        with suppress(Missing):  # A restore came in between.
            drafts.submit(workspace, "ana", ref(id), wait=False)
            acknowledge.send(id)


def write_until_killed(folder, url, prefix, acknowledge, kill_at):
    """As `keep_writing`, but after one task it kills itself, before the write or commit of this number."""
    workspace = Workspace(folder, url)
    acknowledged = drafts.save(workspace, "ana", task(f"{prefix}-0")).id
    drafts.submit(workspace, "ana", ref(acknowledged), wait=False)
    acknowledge.send(acknowledged)
    points = count()

    def maybe_die(*_):
        if next(points) == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)

    def before_statement(connection, cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            maybe_die()

    event.listen(workspace.engine, "before_cursor_execute", before_statement)
    event.listen(workspace.engine, "commit", maybe_die)
    id = drafts.save(workspace, "ana", task(f"{prefix}-1")).id
    drafts.submit(workspace, "ana", ref(id), wait=False)
    acknowledge.send(id)


def killed_at(workspace, kill_at):
    """Return the tasks that a writer acknowledged, and whether it was killed or had no more writes to make."""
    pipe, theirs = PROCESSES.Pipe(duplex=False)
    arguments = (workspace.folder, workspace.url, f"k{kill_at}", theirs, kill_at)
    process = PROCESSES.Process(target=write_until_killed, args=arguments, daemon=True)
    process.start()
    process.join(PATIENCE)
    assert process.exitcode in (0, -signal.SIGKILL)
    acknowledged = []
    while pipe.poll():
        acknowledged.append(pipe.recv())
    return acknowledged, process.exitcode != 0


def open_new(folder, url, start, results):
    start.wait(PATIENCE)
    try:
        results.put(Workspace(folder, url).created)
    except Exception as error:
        results.put(repr(error))


def together(work, arguments):
    """Runs `work` once for each tuple, all starting at one moment, and returns what each hands back."""
    start, results = PROCESSES.Barrier(len(arguments)), PROCESSES.Queue()
    processes = [PROCESSES.Process(target=work, args=(*some, start, results), daemon=True) for some in arguments]
    for process in processes:
        process.start()
    try:
        return [results.get(timeout=PATIENCE) for _ in processes]
    finally:
        for process in processes:
            process.kill()
            process.join()


class Writer:
    """A process that writes until it is killed with SIGKILL, at the end of the block."""

    def __init__(self, workspace, prefix):
        self.acknowledged = []
        self._pipe, self._theirs = PROCESSES.Pipe(duplex=False)
        arguments = (workspace.folder, workspace.url, prefix, self._theirs)
        self._process = PROCESSES.Process(target=keep_writing, args=arguments, daemon=True)

    def __enter__(self):
        self._process.start()
        self._theirs.close()
        return self

    def wait_for(self, more):
        """Until it has written that many tasks from now."""
        while self._pipe.poll():
            self.acknowledged.append(self._pipe.recv())
        for _ in range(more):
            assert self._pipe.poll(PATIENCE)
            self.acknowledged.append(self._pipe.recv())
        return list(self.acknowledged)

    def __exit__(self, *_):
        self._process.kill()
        self._process.join()
        try:
            while True:
                self.acknowledged.append(self._pipe.recv())
        except EOFError:
            self._pipe.close()
