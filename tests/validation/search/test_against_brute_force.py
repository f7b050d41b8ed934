"""On small random domains, the search is compared with trying every sequence of calls."""

from collections import Counter
from dataclasses import dataclass
from itertools import permutations
from random import Random

import pytest

from domains.kit import Call, Case
from support.validation.depot import VALUES, checked, crate, depot, standing, step

MATERIALS = ("oak", "pine", "steel")
ONCE_MISSED = (420, 490, 524, 585, 587, 591, 626, 954, 1290, 2278, 3136, 3222, 4082)


@dataclass(frozen=True)
class Want:
    """A request, with the parts that the customer leaves unsaid as None."""

    tool: str
    id: str | None
    material: str | None
    value: str | None

    def sentence(self):
        which = f"crate {self.id}" if self.id else f"the {self.material} crate" if self.material else "a crate"
        how = {"paint": f" {self.value}", "ship": f" by {self.value}"}[self.tool] if self.value else ""
        return f"You want to {self.tool} {which}{how}."

    def is_met_by(self, call, crates):
        id, value = call.arguments["crate_id"], call.arguments.get(VALUES[call.tool][0])
        said = (self.tool, self.id, self.material, self.value)
        done = (call.tool, id, crates[id]["material"], value)
        return all(part in (None, fact) for part, fact in zip(said, done, strict=True))


def random_domain(random):
    colours = VALUES["paint"][1]
    crates = {f"CR{n}0": crate(random.choice(MATERIALS), random.choice(colours)) for n in range(random.randint(2, 3))}
    traits = [*MATERIALS, *colours, "away", *VALUES["ship"][1]]
    bans = [(random.choice(list(VALUES)), random.choice(traits)) for _ in range(random.randint(0, 4))]

    def forbids(tool, record, value):
        return any(tool == banned and trait in (*record.values(), value) for banned, trait in bans)

    return crates, depot(crates, forbids, stamps=random.random() < 0.5)


def legal_sequences(domain, crates, length):
    calls = [
        Call(tool, step(tool, id, value)["arguments"])
        for tool, (_, values) in VALUES.items()
        for id in crates
        for value in values or [None]
    ]
    sequences = [((), domain.start)]
    for _ in range(length):
        tried = ((made, call, domain.apply(state, call)) for made, state in sequences for call in calls)
        sequences = [
            ((*made, call), outcome.after)
            for made, call, outcome in tried
            if outcome.ok and all(r.answer == "allowed" for r in domain.judge(outcome.before, call, Case()))
        ]
    return sequences


def wanted(random, call, crates):
    id, value = call.arguments["crate_id"], call.arguments.get(VALUES[call.tool][0])
    which = random.choices([(id, None), (None, crates[id]["material"]), (None, None)], [4, 4, 1])[0]
    return Want(call.tool, *which, value if random.random() < 0.85 else None)


def trial(seed):
    """The verdict on a random task, and whether its golden path really has the one right end state."""
    random = Random(seed)
    crates, domain = random_domain(random)
    sequences = legal_sequences(domain, crates, random.choices([1, 2, 3], [3, 6, 1])[0])
    if not sequences:
        return None
    calls, end = random.choice(sequences)
    wants = [wanted(random, call, crates) for call in calls]
    if random.random() < 0.25:
        calls, end = random.choice(legal_sequences(domain, crates, random.randint(1, 2)) or sequences)
    right = {
        domain.fingerprint(state)
        for made, state in sequences
        if any(all(want.is_met_by(c, crates) for want, c in zip(wants, p, strict=True)) for p in permutations(made))
    }
    golden = [{"tool": call.tool, "arguments": call.arguments} for call in calls]
    prompt = " ".join(want.sentence() for want in wants)
    return standing(checked(domain, prompt, *golden)), right == {domain.fingerprint(end)}, (seed, prompt, golden)


@pytest.mark.slow
def test_a_task_is_never_valid_when_a_second_end_state_is_right():
    trials = [result for seed in (*range(400), *ONCE_MISSED) if (result := trial(seed))]
    assert [case for verdict, is_sound, case in trials if verdict == "passes" and not is_sound] == []
    counts = Counter((verdict == "passes", is_sound) for verdict, is_sound, _ in trials)
    assert counts[False, False] > 100, "too few of the tasks are faulty to prove anything"
    assert counts[True, True] > 2 * counts[False, True], "most sound tasks should be found valid"
