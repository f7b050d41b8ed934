"""The export for τ²-bench, in τ²-bench itself. `GOLDSMITH_TEST_TAU2` names a Python that has it."""

import json
from dataclasses import asdict, replace

import pytest

from authoring.wrapping import wrap_domain
from domains.kit import Call, Episode, Turn, load_domain
from packs import build_pack, read_pack
from packs.exporting import export_pack
from packs.packed_domains import opened
from support.domains.form_domains import banking_in_forms
from support.packs.harnesses import WITH_DATA, agents_by_calls, environment_for, python_of, run, starter_tasks
from support.packs.samples import ANY_EXTRA, EXTRAS, NO_SIGNAL, TASKS, TRANSFER, UPGRADE, built, call, entries, task
from support.paths import ROOT
from support.trials.scripted_server import STOP, ScriptedServer, calls
from task_format import Task
from validation.grading import RIGHT, Grader
from validation.subject import Subject

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def tau2():
    return python_of("tau2")


def episodes_in(pack):
    """By domain, task and agent: the right and wrong agents, and the golden one less each of its writes in turn."""
    episodes = {}
    with opened(pack, trust=True) as packed:
        domains = packed.all()
        for one in pack.tasks:
            domain, siblings = domains[one.domain], pack.siblings(one.domain)
            agents = agents_by_calls(one, domain, siblings)
            grader, turns = Grader(Subject(one, domain, siblings)), agents[RIGHT].turns
            agents = {
                name: played for name, played in agents.items() if name == RIGHT or not grader.grade(played).passed
            }
            for index, outcome in grader.play(agents[RIGHT]).outcomes:
                if domain.kind_of(outcome.call.tool) == "write" and outcome.after is not outcome.before:
                    agents[f"without {index}"] = replace(agents[RIGHT], turns=turns[:index] + turns[index + 1 :])
            episodes.setdefault(one.domain, {})[one.id] = agents
    return episodes


def rewards_of(tau2, export, episodes, folder):
    """Return τ²'s rewards, in the shape of `episodes`. The plain files must fit τ²'s models too."""
    export.write(folder / "export")
    turns = {
        f"goldsmith-{domain}": {
            id: {agent: [asdict(turn) for turn in episode.turns] for agent, episode in agents.items()}
            for id, agents in by_task.items()
        }
        for domain, by_task in episodes.items()
    }
    (folder / "episodes.json").write_text(json.dumps(turns, default=str))
    plain = [file.parent for file in folder.glob("export/*/tasks.json")]
    command = [tau2, "-P", ROOT / "support/packs/in_tau2.py", "episodes.json", "rewards.json", *plain]
    run(*command, cwd=folder, env=environment_for(folder, folder / "export"))
    rewards = json.loads((folder / "rewards.json").read_text())
    return {domain: rewards[f"goldsmith-{domain}"] for domain in episodes}


def check_rewards(export, rewards):
    """The golden agent gets 1, one that drops a write gets 0, and the warnings name each wrong agent that gets 1."""
    for domain, by_task in rewards.items():
        for id, by_agent in by_task.items():
            assert by_agent[RIGHT] == 1, (domain, id)
            assert not any(by_agent[agent] for agent in by_agent if agent.startswith(("without", "drops"))), id
            warned = {w.message for w in export.warnings if (w.domain, w.task) == (domain, id)}
            passing = {f"An agent that {agent} passes." for agent in by_agent if by_agent[agent] and agent != RIGHT}
            assert {message for message in warned if message.startswith("An agent that")} == passing, (domain, id)


def one_of_each_template(domain):
    return list({one.metadata.family or one.id: one for one in reversed(starter_tasks(domain))}.values())


def test_the_starter_tasks_of_every_domain_that_ships_data(tau2, tmp_path):
    domains = {name: load_domain(name) for name in WITH_DATA}
    offered = [entry for name, domain in domains.items() for entry in entries(one_of_each_template(name), domain)]
    pack = build_pack("starters", offered, domains).pack
    export = export_pack(pack, "tau2")
    rewards = rewards_of(tau2, export, episodes_in(pack), tmp_path)
    assert rewards.keys() == set(WITH_DATA)
    check_rewards(export, rewards)


def test_a_pack_of_the_last_release(tau2, tmp_path):
    pack = read_pack(ROOT / "tests/release/stored/format-1/pack.zip")
    export = export_pack(pack, "tau2", trust=True)
    check_rewards(export, rewards_of(tau2, export, episodes_in(pack), tmp_path))


def test_a_domain_made_of_forms(tau2, tmp_path):
    pack = built(one_of_each_template("banking"), load_domain(banking_in_forms(tmp_path))).pack
    export = export_pack(pack, "tau2")
    check_rewards(export, rewards_of(tau2, export, episodes_in(pack), tmp_path))


def test_what_the_format_of_tau2_has_no_words_for(tau2, phones, tmp_path):
    roaming = task("deleted", "Add roaming.", [call("add_extras", line_id="L100", extras=["roaming"])])
    deleted = {**roaming.to_json(), "setup": [{"patch": {"lines": {"L200": None}, "users": {"ben": None}}}]}
    line = {**phones.start.record("lines", "L100"), "plan": "plus", "price": 24.75}
    by_result = {**UPGRADE.to_json(), "id": "by-result", "grade_on": ["assertions"]}
    by_result["assertions"] = [{**call("get_line", line_id="L100"), "equals": line}]
    on_calls = {**TRANSFER.to_json(), "id": "on-calls", "grade_on": ["calls"]}
    pack = built([*TASKS, ANY_EXTRA, *map(Task.model_validate, (deleted, by_result, on_calls))]).pack
    episodes = episodes_in(pack)
    export = export_pack(pack, "tau2", [phones])

    def instead(id, made):
        turns = [turn for turn in episodes["phones"][id][RIGHT].turns if made.tool not in [c.tool for c in turn.calls]]
        return Episode(id, (*turns, Turn("agent", calls=(made,))))

    reordered = Call("add_extras", {"line_id": "L100", "extras": ["voicemail", "roaming"]})
    reworded = Call("transfer_to_human_agents", {"summary": "In other words."})
    episodes["phones"][EXTRAS.id]["as well"] = instead(EXTRAS.id, reordered)
    episodes["phones"]["on-calls"]["as well"] = instead("on-calls", reworded)
    rewards = rewards_of(tau2, export, episodes, tmp_path)
    assert rewards["phones"][EXTRAS.id].pop("as well") == rewards["phones"]["on-calls"].pop("as well") == 1
    assert {"deleted", "by-result"} <= rewards["phones"].keys()
    check_rewards(export, rewards)


def test_a_wrapped_domain_goes_back(tau2, tmp_path, own_helpers):
    wrapped = wrap_domain(tmp_path / "mock", "mock", str(tau2))
    pack = built(wrapped.tasks, wrapped.domain).pack
    export, episodes = export_pack(pack, "tau2", [wrapped.domain]), episodes_in(pack)
    assert b"--domain mock --task-set-name goldsmith-mock" in export.files["README.md"]
    check_rewards(export, rewards_of(tau2, export, episodes, tmp_path))


def test_the_plain_command_and_its_workers_find_the_domains_of_two_exports(tau2, phones, tmp_path):
    first, second = built([UPGRADE]).pack, built([NO_SIGNAL]).pack
    export_pack(first, "tau2", [phones]).write(tmp_path / "first")
    export_pack(second, "tau2", [phones]).write(tmp_path / "second")

    def customer(request):
        assert "turn_flight_mode_off" in json.dumps(request["tools"])
        if request["messages"][-1]["role"] == "tool":
            return STOP
        return calls(("turn_flight_mode_off", {"line_id": "L100"})) if len(request["messages"]) > 2 else "No signal."

    with ScriptedServer() as server:
        server.play(agent=lambda request: "Turn flight mode off.", customer=customer)
        address = json.dumps({"api_base": server.url})
        models = ["--agent-llm", "openai/agent", "--user-llm", "openai/customer"]
        models += ["--agent-llm-args", address, "--user-llm-args", address]
        command = [tau2.parent / "tau2", "run", "--domain", f"goldsmith-phones-{second.digest[:8]}", *models]
        variables = environment_for(tmp_path, tmp_path / "first", tmp_path / "second")
        run(*command, "--workers", "1", "--save-to", tmp_path / "run", cwd=tmp_path, env=variables)
    [simulation] = json.loads((tmp_path / "run/results.json").read_text())["simulations"]
    assert (simulation["task_id"], simulation["reward_info"]["reward"]) == ("no-signal", 1)
    shown = {tool["function"]["name"]: tool["function"]["parameters"] for tool in server.sent_to("agent")[0]["tools"]}
    assert shown == {tool.name: tool.schema for tool in phones.tools_of("agent")}
