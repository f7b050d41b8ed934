"""No sequence of actions puts an unapproved or stale revision in a pack.

The judge is a ledger of its own, kept from the calls that succeeded and from checking each task afresh. It reads none
of the store's rounds, stages or results.
"""

from collections import defaultdict
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from basics.errors import GoldsmithError
from domains.kit import load_domain
from review_queue import Refused
from review_queue.domains import catalog
from review_queue.packs import deliveries, releases
from review_queue.review import checks, claims, reviews
from review_queue.review.stages import Stage
from review_queue.store import backups
from review_queue.tasks import drafts, importing
from support.review_queue.office import LAMPS, Office, edited_lamps, ref, task
from validation.checking import check_task

IDS = st.sampled_from(["first", "second"])
PEOPLE = st.sampled_from(["rex", "ria", "lea", "lou", "ana"])
TURNS = st.just(["lea", "lea", "rex", "lou"]) | st.lists(PEOPLE, min_size=1, max_size=4)
WRITERS = st.sampled_from(["lea", "ana"])
EDITS = st.sampled_from([{"colour": "blue"}, {"colour": "gold"}, {"more": "You are calm."}, {"lamp": "L300"}, {}])
STAGES = [
    (Stage("peer"), Stage("expert")),
    (Stage("peer", approvals=2),),
    (Stage("peer", double=1), Stage("final", role="lead")),
]


def version_of(id, **edit):
    chained = {"lamp": "L200", "setup": [{"after": "first"}]} if id == "second" else {"tests": "tone.polite"}
    return task(id, **{**chained, **edit})


@pytest.mark.slow
def test_no_unapproved_or_stale_revision_reaches_a_pack(new_workspace, tmp_path):
    domains = [
        load_domain(LAMPS),
        edited_lamps(tmp_path, "tools.py", "Paint a lamp.", "Give a lamp a coat."),
        edited_lamps(tmp_path, "tools.py", "coats + 1", "coats + 2"),
        edited_lamps(tmp_path, "db.json", '"sealed": false', '"sealed": true'),
        edited_lamps(tmp_path, "policy.md", "Be polite.", "Be kind."),
    ]
    revisions, seen = {}, defaultdict(int)

    @cache
    def meaning(revision, first, domain):
        """What an approval vouches for."""
        one, domain = revisions[revision], domains[domain]
        report = check_task(one, domain, {"first": revisions[first]})
        raised = frozenset(
            f.key for f in report.findings if f.severity != "note" and not f.from_words and f.code != "unread"
        )
        return revision, repr(report.changes), raised, one.tests and domain.policy.clauses[one.tests].text

    office = Office(workspace := new_workspace())
    for id in ("first", "second"):
        office.approved(version_of(id))
    backups.back_up(workspace, start := tmp_path / "start")

    class Queue(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            backups.restore(workspace, start)
            self.domain, self.latest, self.screens = 0, {}, []
            self.editors = defaultdict(set)
            for id in ("first", "second"):
                self.wrote("ana", version_of(id))
            self.approvals = {id: {(who, self.meaning(id)) for who in ("rex", "ria")} for id in self.latest}

        def meaning(self, id):
            return meaning(self.latest[id], self.latest["first"], self.domain)

        def wrote(self, who, new):
            revisions[new.revision] = new
            if self.latest.get(new.id) not in (None, new.revision):
                self.approvals[new.id] = set()
            if self.latest.get(new.id) != new.revision:
                self.editors[new.id].add(who)
            self.latest[new.id] = new.revision

        @rule(id=IDS, who=WRITERS, edit=EDITS, imports=st.booleans(), people=TURNS | st.none())
        def edit(self, id, who, edit, imports, people):
            new = version_of(id, **edit)
            with suppress(Refused):
                if not imports:
                    office.edit(new, who)
                elif importing.import_tasks(workspace, who, [new], overwrite=True)[0].result == "refused":
                    return
                self.wrote(who, new)
                if people:
                    office.resubmit(id)
                    self.approve(id, people)

        @rule(id=IDS, who=WRITERS, action=st.sampled_from([drafts.withdraw, drafts.archive, drafts.revive]))
        def put_away(self, id, who, action):
            with suppress(Refused):
                action(workspace, who, ref(id))
                self.approvals[id] = set()

        @rule(id=IDS, wait=st.booleans())
        def submit(self, id, wait):
            with suppress(Refused):
                drafts.submit(workspace, "ana", ref(id), wait=wait)

        @rule(id=IDS, action=st.sampled_from([reviews.reopen, deliveries.report_fault]))
        def send_back(self, id, action):
            with suppress(Refused):
                action(workspace, "lou", ref(id), "Look again.")
                self.approvals[id] = set()

        @rule(who=PEOPLE)
        def claim(self, who):
            if claimed := claims.next_task(workspace, who):
                self.screens.append((who, claimed, self.meaning(claimed.id)))

        @rule()
        def approve_from_an_old_screen(self):
            for who, claimed, shown in self.screens:
                with suppress(Refused):
                    reviews.decide(workspace, who, claimed, "approve")
                    self.approvals[claimed.id].add((who, shown))

        @rule(id=IDS, people=TURNS)
        def approve(self, id, people):
            for who in people:
                with suppress(Refused):
                    office.approve(who, id)
                    self.approvals[id].add((who, self.meaning(id)))
            self.release()

        @rule(id=IDS, who=PEOPLE, decision=st.sampled_from(["return", "reject"]))
        def object(self, id, who, decision):
            with suppress(Refused):
                if not office.decide(who, decision, id).in_review:
                    self.approvals[id] = set()

        @rule(id=IDS, who=PEOPLE)
        def settle(self, id, who):
            with suppress(Refused):
                reviews.settle(workspace, who, office.seen(id), "approve", "It is right.")
                self.approvals[id].add((who, self.meaning(id)))

        @rule(id=IDS)
        def overrule(self, id):
            standing = office.screen("lou", id).standing
            for error in standing.errors if standing else ():
                with suppress(Refused):
                    reviews.overrule(workspace, "lou", office.seen(id), error.key, "It is wrong.")

        @rule(domain=st.integers(0, len(domains) - 1))
        def change_the_domain(self, domain):
            catalog.adopt(workspace, domains[domain])
            self.domain = domain
            self.release()

        @rule(stages=st.sampled_from(STAGES))
        def change_the_stages(self, stages):
            office.use(*stages)

        @rule(most=st.integers(1, 2))
        def time_passes(self, most):
            office.wait(hours=1)
            checks.run_waiting(workspace, most=most)

        @rule()
        def release(self):
            try:
                entries = releases.release(workspace, "lou", f"pack-{seen['packs']}").pack.entries
            except GoldsmithError:
                entries = []
            seen["packs"] += 1
            seen["in"] += len(entries)
            seen["out"] += 2 - len(entries)
            for entry in entries:
                id, now = entry.task.id, self.meaning(entry.task.id)
                signers = {who for who, vouched in self.approvals[id] if vouched == now}
                assert entry.task.revision == self.latest[id]
                assert entry.report.witness
                assert len(signers) >= 2 and {sign_off.reviewer for sign_off in entry.sign_offs} <= signers
                assert signers.isdisjoint(self.editors[id])
                assert now[2] <= {said.finding for said in (*entry.answers, *entry.overrulings)}

        def teardown(self):
            self.release()

    # Sequences that a short random search may not reach: an editor signs, one person signs twice, a chain moves.
    for id, who, people in (("second", "lea", "lea rex"), ("second", "ana", "rex rex"), ("first", "ana", "rex ria")):
        Queue().edit(id, who, {"colour": "blue"}, False, people.split())
    run_state_machine_as_test(Queue, settings=settings(max_examples=15, stateful_step_count=20))
    assert seen["in"] and seen["out"]
