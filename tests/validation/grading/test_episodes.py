import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains.kit import Call, Episode, Turn, load_domain
from support.paths import ROOT
from support.validation.lockers import FOLDER, FRAGILE, MOVE, task
from task_format import write_task
from task_format.episodes import episode_line, parse_episodes, read_episodes
from validation.grading import RIGHT, scripted_agents

TAU2_TASK = {
    "id": "7",
    "user_scenario": {"instructions": "You are m_1, and want p_10 moved."},
    "evaluation_criteria": {"actions": [{"action_id": "0", "name": MOVE["tool"], "arguments": MOVE["arguments"]}]},
}
SIMULATION = {
    "task_id": "7",
    "trial": 2,
    "termination_reason": "user_stop",
    "reward_info": {"reward": 1.0},
    "agent_cost": 0.5,
    "messages": [
        {"role": "user", "content": "Hi ###STOP###", "tool_calls": [{"name": "read_texts", "arguments": {}}]},
        {"role": "tool", "content": "None"},
        {
            "role": "assistant",
            "content": None,
            "tool_calls": [{"id": "1", "name": MOVE["tool"], "arguments": MOVE["arguments"]}],
            "usage": {"prompt_tokens": 10, "completion_tokens": 3},
        },
    ],
}
HEADER = {"info": {"agent_info": {"llm": "m"}, "environment_info": {"domain_name": "retail"}}, "tasks": [TAU2_TASK]}
TURNS = (
    Turn("customer", "Hi", (Call("read_texts", {}, "customer"),)),
    Turn("agent", "", (Call(MOVE["tool"], MOVE["arguments"]),)),
)


def parsed(value, name="results.json"):
    return parse_episodes(json.dumps(value).encode(), name)


def trajectory(*messages, **more):
    task = {"user_id": "u", "instruction": "Help.", "actions": [{"name": "get_order_details", "kwargs": {}}]}
    return {"task_id": 3, "trial": 1, "reward": 0, "info": {"task": task}, "traj": list(messages), **more}


def test_tau2_results():
    [recording] = parsed({**HEADER, "simulations": [SIMULATION]}).entries
    assert recording.episode == Episode("7", TURNS, 2)
    assert (recording.task.domain, recording.reward, recording.models) == ("tau2-retail", 1, {"agent": "m"})
    assert recording.spent["agent"] == (10, 3, 0.5)


def test_a_folder_of_tau2_results(tmp_path):
    (tmp_path / "simulations").mkdir()
    (tmp_path / "results.json").write_text(json.dumps(HEADER))
    (tmp_path / "db.json").write_text("{}")
    (tmp_path / "simulations/a.json").write_text(json.dumps({**SIMULATION, "termination_reason": "max_steps"}))
    for path in (tmp_path, tmp_path / "results.json"):
        [recording] = read_episodes(path).entries
        assert (recording.episode, recording.data_file) == (Episode("7", TURNS, 2, "turn_limit"), tmp_path / "db.json")


def test_a_trajectory_gets_its_domain_from_its_tools_and_survives_cut_arguments():
    cut = {"role": "assistant", "tool_calls": [{"function": {"name": "get_order_details", "arguments": '{"order_i'}}]}
    crashed = trajectory(info={"error": "Timeout"})
    first, second = parse_episodes(gzip.compress(json.dumps([trajectory(cut), crashed]).encode()), "t.json.gz").entries
    assert (first.task.domain, first.task.id, first.episode.ended) == ("tau2-retail", "3", "finished")
    assert (second.task, second.episode.ended) == (first.task, "crash")
    domain = load_domain("retail")
    assert domain.apply(domain.start, first.episode.turns[0].calls[0]).failure.kind == "bad_arguments"


def test_a_react_trajectory():
    messages = [
        {"role": "assistant", "content": 'Thought:\nLook.\nAction:\n{"name": "look", "arguments": {"a": 1}}'},
        {"role": "user", "content": "API output: yes"},
        {"role": "assistant", "content": 'Action:\n{"name": "respond", "arguments": {"content": "No."}}'},
    ]
    [recording] = parsed([trajectory(*messages)]).entries
    assert recording.episode.turns == (Turn("agent", calls=(Call("look", {"a": 1}),)), Turn("agent", "No."))


@given(st.lists(st.tuples(st.sampled_from(["agent", "customer"]), st.text(), st.dictionaries(st.text(), st.text()))))
def test_our_own_lines_round_trip(parts):
    turns = tuple(Turn(actor, text, (Call("tool", arguments, actor),)) for actor, text, arguments in parts)
    episode = Episode("t", turns, 3, "turn_limit", {"seed": 1})
    [recording] = parse_episodes(episode_line(episode, "shop").encode(), "e.jsonl").entries
    assert (recording.episode, recording.domain) == (episode, "shop")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "f.json: The file is empty."),
        ("[]", "f.json: There are no episodes here."),
        ('{"a": 1}', "f.json: There are no episodes in this file."),
        ('{"simulations": [', "line 1"),
        ('{"simulations": 3}', "simulations: This should be a valid list."),
        ('{"simulations": [{"task_id": 1}]}', "simulation 1: This simulation has no messages."),
        ('{"format": 2, "task": "t", "turns": []}', "Upgrade Goldsmith."),
        ('[{"traj": []}]', "episode 1 (task_id): This is missing."),
    ],
)
def test_bad_input_is_named(content, expected):
    [error] = parse_episodes(content.encode(), "f.json").errors
    assert expected in str(error)


def test_one_bad_line_hides_no_other():
    line = episode_line(Episode("t", TURNS), "shop")
    read = parse_episodes(
        f'\ufeff{line}\r\n{{"task": "t", "turns": [{{"actor": "bot"}}]}}\r\n{line}'.encode(), "e.jsonl"
    )
    assert (len(read.entries), [error.place for error in read.errors]) == (2, ["line 2 (turns > 1 > actor)"])


@pytest.fixture
def played(tmp_path):
    partial = task(MOVE, asks=[FRAGILE])
    agents = scripted_agents(partial, load_domain(FOLDER))
    write_task(partial, tmp_path / "t.yaml")
    episodes = [agents[RIGHT], agents["skips confirmation"], Episode("t", (), 2, "provider_error")]
    (tmp_path / "episodes.jsonl").write_text("".join(f"{episode_line(e, 'locker')}\n" for e in episodes), "utf-8")
    return ["grade", tmp_path / "episodes.jsonl", "--domain", FOLDER, "--tasks", tmp_path / "t.yaml"]


def test_the_command_writes_a_line_for_each_episode(goldsmith, played):
    done = goldsmith(*played, "--json")
    right, careless, _ = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, right["task"], right["trial"], right["passed"], right["findings"]) == (0, "t", 0, True, [])
    assert [careless[key] for key in ("state", "resolution", "policy", "passed")] == [True, True, False, False]
    assert [(f["code"], f["tool"], f["clause"]) for f in careless["findings"]] == [
        ("conduct-broken", "move_parcel", "confirm")
    ]


def test_the_summary_shows_what_was_lost(command, played):
    shown = command(*played).stdout
    assert "1 of 2 episodes passed" in shown
    assert "Lost and not scored: 1 of 3." in shown


def test_the_line_that_the_manual_shows_is_an_episode():
    manual = (ROOT / "docs/grading.md").read_text(encoding="utf-8")
    read = parse_episodes(manual.split("```json\n")[1].split("```")[0].encode(), "mine.jsonl")
    assert ([len(recording.episode.turns) for recording in read.entries], read.errors) == ([2], [])


def test_episodes_without_their_tasks_are_an_input_error(command, played):
    done = command(*played[:4])
    assert (done.returncode, done.stderr.count("--tasks")) == (2, 1)


@pytest.mark.slow
def test_the_recorded_rewards_give_the_published_pass_k(command, shared):
    shown = command("grade", shared / "tau2/airline/trials-gpt-4o.json.gz").stdout
    assert "Recorded rewards   pass^1 0.420  pass^2 0.273  pass^3 0.220  pass^4 0.200" in shown
