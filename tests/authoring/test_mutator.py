import pytest

from authoring.mutator import KINDS, mutate, stripped
from basics.english.prose import Prose
from domains.kit import load_domain
from support.paths import ROOT
from task_format import After, Step, read_tasks
from validation.replay import replay
from validation.subject import Subject

BANK = load_domain("banking")
TASKS = {task.id: task for task in read_tasks(ROOT / "data" / "banking").tasks}
CLOSING = TASKS["closing-after-emptying"]


def end_of(task):
    return BANK.fingerprint(replay(task, BANK).end)


def broken_clauses(task):
    return {r.clause for played in Subject(task, BANK).steps for r in played.rulings if r.answer == "broken"}


@pytest.mark.parametrize("kind", KINDS)
def test_every_mutant_has_the_fault_that_it_is_named_for(kind):
    pairs = [(task, mutant) for task in TASKS.values() if (mutant := mutate(task, BANK, kind, 1))]
    assert pairs
    for task, mutant in pairs:
        assert (mutant.kind, mutant.task.metadata.faulty_on_purpose) == (kind, mutant.explanation)
        more = {"write dropped": [-1], "write added": [1], "clause broken": [0, 1]}.get(kind, [0])
        assert len(mutant.task.golden) - len(task.golden) in more
        assert (mutant.task.prompt != task.prompt) == (kind == "deciding words removed")
        if kind == "deciding words removed":
            assert end_of(mutant.task) == end_of(task)
            assert all(Prose(mutant.task.prompt.text).locate(ask.quote) for ask in mutant.task.asks)
        elif kind == "clause broken":
            assert any(clause in mutant.explanation for clause in broken_clauses(mutant.task))
        elif kind == "order swapped":
            assert end_of(mutant.task) != end_of(task) or broken_clauses(mutant.task)
        else:
            assert end_of(mutant.task) != end_of(task)
            assert not broken_clauses(mutant.task)
            assert Subject(mutant.task, BANK).replays


def test_the_seed_decides_the_mutant():
    assert mutate(CLOSING, BANK, "write added", 5) == mutate(CLOSING, BANK, "write added", 5)
    assert len({str(mutate(CLOSING, BANK, "write added", seed).task.golden) for seed in range(6)}) > 2


def test_writes_that_commute_are_not_swapped():
    phone = Step(tool="update_phone", arguments={"customer_id": CLOSING.customer, "phone": "555-555-0100"})
    task = CLOSING.model_copy(update={"golden": (*CLOSING.golden[:3], phone)})
    assert mutate(task, BANK, "write dropped", 0)
    assert mutate(task, BANK, "order swapped", 0) is None
    assert "wrong order" in mutate(CLOSING, BANK, "order swapped", 0).explanation


def test_a_refusal_has_no_write_to_drop_and_is_broken_by_giving_in():
    task = TASKS["second-payment-over-limit"]
    assert mutate(task, BANK, "write dropped", 0) is None
    given_in = mutate(task, BANK, "clause broken", 0).task
    assert given_in.golden[-1].call == task.asks[0].attempt.call
    assert given_in.asks[0].outcome == "done"


def test_the_words_that_go_leave_a_sentence():
    requests = {mutate(CLOSING, BANK, "deciding words removed", seed).task.prompt.request for seed in range(8)}
    assert any("Nest Egg savings into your account." in request for request in requests)


def test_a_mutant_for_people_has_no_garbled_sentence():
    retail = load_domain("retail")
    tasks = read_tasks(ROOT / "data" / "retail").tasks

    def prompts(for_people):
        mutants = [mutate(task, retail, "deciding words removed", 1, for_people=for_people) for task in tasks]
        return " ".join(mutant.task.prompt.text for mutant in mutants if mutant)

    rough, smooth = prompts(for_people=False), prompts(for_people=True)
    for garbled in ("a certain", "the order with the order", "the new item one"):
        assert garbled in rough and garbled not in smooth
    assert "a refund to your payment method." in smooth


def test_a_task_that_follows_another_stands_alone_as_a_mutant():
    first = CLOSING.model_copy(update={"id": "first", "golden": CLOSING.golden[:3]})
    golden = (*CLOSING.golden[:2], CLOSING.golden[3])
    second = CLOSING.model_copy(update={"setup": (After(after="first"),), "golden": golden})
    assert mutate(second, BANK, "write dropped", 0) is None
    mutant = mutate(second, BANK, "write dropped", 0, {"first": first}).task
    assert mutant.after is None
    assert BANK.fingerprint(replay(mutant, BANK).start) == end_of(first)


def test_a_faulty_task_gets_no_second_fault():
    faulty = mutate(CLOSING, BANK, "wrong record", 0).task
    assert mutate(faulty, BANK, "write added", 0) is None


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="The kinds are: wrong record"):
        mutate(CLOSING, BANK, "typo", 0)


def test_stripping_leaves_the_prompt_and_the_calls():
    bare = stripped(CLOSING)
    assert (bare.asks, {step.ask for step in bare.golden}) == ((), {None})
    assert (bare.prompt, end_of(bare)) == (CLOSING.prompt, end_of(CLOSING))
