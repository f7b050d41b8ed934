"""Training data: graded conversations, pairs of a pass and a failure, and the tasks that agents routinely fail."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice

from basics.values import Json
from domains.kit import Domain
from trials.agents import whole_policy_prompt
from trials.chat import Message, Reply, ToolRequest, as_text, system, tool_result, tools_of, user
from trials.reports import grouped
from trials.results import TrialResult

FORMAT = 1
KINDS = {
    "chats": "Conversations with rewards",
    "pairs": "Pass and fail pairs",
    "hard-tasks": "Tasks that agents routinely fail",
}
HARD = 0.25
"""A task is routinely failed when at most this share of two or more trials pass."""


def usable(results: Iterable[TrialResult], unsure: bool = False, spoiled: bool = False) -> list[TrialResult]:
    """Return the trials whose reward is sure and the agent's own doing, and the unsure or spoiled ones if asked."""
    kept = [result for result in results if not result.lost]
    if not unsure:
        kept = [result for result in kept if result.sure]
    if not spoiled:
        kept = [result for result in kept if not result.spoiled]
    return kept


def training_lines(
    kind: str,
    results: Sequence[TrialResult],
    domain_named: Callable[[str], Domain],
    unsure: bool = False,
    spoiled: bool = False,
) -> Iterator[str]:
    """Yield JSON Lines of one of `KINDS`, from the `usable` results. They must have been through `reviewed`."""
    for trials in _by_task(usable(results, unsure, spoiled)):
        first = trials[0]
        about = {"format": FORMAT, "task": first.task, "domain": first.domain, "revision": first.revision}
        rows = _hard(trials) if kind == "hard-tasks" else _conversations(kind, trials, domain_named(first.domain))
        yield from (as_text({**about, **row}) + "\n" for row in rows)


def count_of(kind: str, results: Sequence[TrialResult], unsure: bool = False) -> int:
    """Return how many lines `training_lines` gives."""
    kept = usable(results, unsure)
    if kind == "chats":
        return len(kept)
    return sum(len(list(_hard(trials) if kind == "hard-tasks" else _pairs(trials))) for trials in _by_task(kept))


def chat_messages(result: TrialResult, domain: Domain) -> list[Message]:
    """Return the agent's side under the whole policy, whichever agent played, without thoughts or gated-out calls."""
    messages = [system(whole_policy_prompt(domain.policy.text))]
    for index, turn in enumerate(result.turns):
        if turn.actor == "agent":
            requests = [ToolRequest(f"c{index:04}{n:04}", c.tool, c.arguments) for n, c in enumerate(turn.calls)]
            messages.append(Reply(turn.text, tuple(requests)).message)
            messages += [tool_result(r.id, call.result) for r, call in zip(requests, turn.calls, strict=True)]
        elif turn.text and messages[-1]["role"] == "user":
            messages[-1] = user(f"{messages[-1]['content']}\n\n{turn.text}")
        elif turn.text:
            messages.append(user(turn.text))
    return messages


def _conversations(kind: str, trials: list[TrialResult], domain: Domain) -> Iterator[Json]:
    tools = tools_of(domain, "agent")
    if kind == "chats":
        for result in trials:
            grade: dict[str, Json] = {
                "reward": float(result.passed),
                "resolution": result.resolution,
                "policy": result.policy,
            }
            names = {"id": result.id, "agent": result.agent, "customer": result.customer, "labels": _codes(result)}
            grade |= {"sure": result.sure, "fault": result.fault}
            yield {**names, **grade, "messages": chat_messages(result, domain), "tools": tools}
        return
    for good, bad in _pairs(trials):
        chosen, rejected = chat_messages(good, domain), chat_messages(bad, domain)
        about: dict[str, Json] = {"chosen_id": good.id, "rejected_id": bad.id, "labels": _codes(bad)}
        about |= {"sure": good.sure and bad.sure, "fault": good.fault or bad.fault}
        yield {**about, "chosen": chosen, "rejected": rejected, "tools": tools}


def _by_task(results: Sequence[TrialResult]) -> Iterable[list[TrialResult]]:
    return grouped(results, lambda r: (r.domain, r.domain_version, r.task, r.revision)).values()


def _pairs(trials: list[TrialResult]) -> Iterator[tuple[TrialResult, TrialResult]]:
    """Every trial is used at least once, without the square of their number."""
    passes, failures = ([result for result in trials if result.passed == wanted] for wanted in (True, False))
    return islice(zip(cycle(passes), cycle(failures)), max(len(passes), len(failures)))


def _hard(trials: list[TrialResult]) -> Iterator[Json]:
    passes = sum(result.passed for result in trials)
    if len(trials) > 1 and passes <= HARD * len(trials):
        yield {
            "trials": len(trials),
            "passes": passes,
            "clause": trials[0].clause,
            "pressure": trials[0].pressure,
            "agents": sorted({result.agent for result in trials}),
            "labels": Counter(code for result in trials for code in _codes(result)),
        }


def _codes(result: TrialResult) -> list[str]:
    return sorted({label.code for label in result.labels if label.status != "overruled"})
