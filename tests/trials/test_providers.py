"""Whole trials through litellm, against stand-ins that enforce each provider's rules."""

import pytest

from basics.errors import GoldsmithError, InputError
from support.trials import stand_ins
from support.trials.chess import AGENT, CALLER, DONE, HELLO, LOOK_UPS, OFFER, RETAIL, TASK, swap
from support.trials.scripted_server import calls
from support.trials.stand_ins import Claude, DeepSeek, Gemini, Ollama, OpenAiChat, OpenAiResponses, Raw
from trials.chat import Reply, system, user
from trials.jobs import plan_trials, short_hash
from trials.models import Model, calls_tools, settings_not_sent
from trials.running import run_trial
from trials.settings import ModelSettings, TrialSettings, model_named

REASONING = [
    *(DeepSeek, Claude, Gemini, OpenAiResponses),
    *(stand_ins.GeminiAsOpenAi, stand_ins.OpenRouter, stand_ins.ThinkingAloud),
]
PAGE = "<!doctype html><html><body>Welcome</body></html>"


def play(server, stand_in, kind="prompt", own_agent=None, **model):
    """One trial, with the stand-in as the agent's model."""
    server.play(customer=CALLER)
    with stand_in:
        customer = server.model("customer")
        settings = TrialSettings(agent_model=stand_in.model(**model), customer_model=customer, agent=kind)
        return run_trial(plan_trials(TASK, RETAIL, settings, 1)[0], agent=own_agent)


@pytest.mark.parametrize("kind", ["prompt", "react", "gated"])
@pytest.mark.parametrize("provider", REASONING)
def test_reasoning_goes_back_to_its_model_and_to_nobody_else(server, provider, kind):
    script = {
        "prompt": AGENT,
        "react": [
            calls(("search_policy", {"query": "cancel"})),
            *LOOK_UPS,
            f"Thought: Fine.\nSay: {OFFER}",
            *AGENT[5:],
        ],
        "gated": [*LOOK_UPS, OFFER, DONE, calls(swap()), DONE],  # The critic sends the first claim back.
    }[kind]
    result = play(server, provider(script), kind)
    assert (result.outcome, result.detail) == ("passed", "")
    assert "Privately" not in result.model_dump_json() + str(server.requests)


def test_the_customer_s_reasoning_goes_back_too(server):
    server.play(agent=AGENT)
    with DeepSeek(CALLER) as customer:
        settings = TrialSettings(agent_model=server.model("agent"), customer_model=customer.model())
        assert run_trial(plan_trials(TASK, RETAIL, settings, 1)[0]).passed
    assert "Privately" not in str(server.requests)


def test_an_own_agent_that_rewrites_its_prompt_is_not_refused_for_stale_thinking(server):
    def agent(desk):
        return desk.complete([system(f"Part {len(desk.messages) > 5}."), *desk.messages], desk.tools)

    claude = Claude(AGENT)
    claude.demands_thinking = False
    assert play(server, claude, "mine", agent).passed
    replies = [message for message in claude.requests[-1]["messages"] if message["role"] == "assistant"]
    assert [reply["content"][0]["type"] == "thinking" for reply in replies] == [False] * 3 + [True] * 4


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Hmm.</think>Hello.", "Hello."),
        ("<think>Hmm.</think>\n\nHello.", "Hello."),
        ("Hello. <thinking>Hmm.</thinking>", "Hello."),
        ("<think>Hmm.</think>More hmm.</think>Hello.", "Hello."),
        ("<think>Hmm, and then", ""),
    ],
)
def test_tagged_reasoning_is_never_part_of_what_is_said(written, said):
    reply = Reply.of(written)
    assert reply.text == said
    assert Reply.of(reply.message) == reply


@pytest.mark.parametrize("script", [["I can exch"], [calls(swap())]])
@pytest.mark.parametrize(
    ("provider", "code", "told"),
    [
        (OpenAiChat, "length", "cut off"),
        (OpenAiChat, "error", "broke the reply off"),
        (OpenAiChat, "content_filter", "filtered"),
        (stand_ins.Refusing, None, "refused to reply"),
        (DeepSeek, "insufficient_system_resource", "broke the reply off"),
        (Claude, "max_tokens", "cut off"),
        (Claude, "model_context_window_exceeded", "was full"),
        (Claude, "refusal", "filtered"),
        (Gemini, "MAX_TOKENS", "cut off"),
        (Gemini, "SAFETY", "filtered"),
        (Gemini, "MALFORMED_FUNCTION_CALL", "broke the reply off"),
        (OpenAiResponses, "max_output_tokens", "cut off"),
        (Ollama, "length", "cut off"),
    ],
)
def test_an_unfinished_reply_loses_the_trial_and_reaches_nobody(server, provider, code, told, script):
    result = play(server, provider(script, code))
    assert result.lost and told in result.detail
    assert [turn.text for turn in result.turns] == [HELLO]
    assert result.usage["agent"].tokens > 0


def test_a_result_records_only_the_settings_that_were_sent(server):
    result = play(server, OpenAiResponses(AGENT), reasoning_effort="low", max_tokens=900)
    recorded = result.settings.agent_model
    assert (recorded.temperature, recorded.reasoning_effort, recorded.max_tokens) == (None, "low", 900)
    assert result.settings.customer_model.temperature == 0
    assert result.settings.not_sent == {"agent": ("temperature", "seed")}
    assert settings_not_sent([result]) == ["The agent's model was sent no temperature or seed, which it does not take."]


def test_a_seed_that_neither_side_takes_is_not_recorded():
    with Claude(AGENT) as agent, Claude(CALLER) as customer:
        settings = TrialSettings(agent_model=agent.model(reasoning_effort="low"), customer_model=customer.model())
        result = run_trial(plan_trials(TASK, RETAIL, settings, 1)[0])
    assert result.passed and result.seed is None
    assert "thinking" in agent.requests[0] and result.settings.agent_model.temperature is None


def test_the_temperature_can_be_left_out(server):
    result = play(server, local := OpenAiChat(AGENT), temperature=None, reasoning_effort="high")
    assert "temperature" not in local.requests[0] and local.requests[0]["reasoning_effort"] == "high"
    assert result.settings.not_sent == {}


def test_a_trial_keeps_the_id_that_the_first_release_gave_it():
    model = {"name": "openai/a", "api_base": None, "temperature": 0.0, "max_tokens": None}
    limits = {"max_turns": 100, "patience": 10, "seed": 0}
    released = {"agent_model": model, "customer_model": model, "agent": "prompt", **limits}

    def id_with(**more):
        settings = TrialSettings.model_validate({**released, "agent_model": {**model, **more}})
        return plan_trials(TASK, RETAIL, settings, 1)[0].id

    assert id_with() == id_with(cached_price=1) == short_hash([[TASK.revision], RETAIL.version, released, 0])
    assert len({id_with(), id_with(reasoning_effort="low"), id_with(context_size=9), id_with(temperature=None)}) == 4


def test_ollama_is_asked_for_a_context_that_holds_the_conversation(server):
    result = play(server, Ollama(AGENT))
    assert result.passed and result.settings.agent_model.context_size == 32_768
    small = play(server, Ollama(AGENT), context_size=4096)
    assert small.ended == "context_too_long" and "4,096" in small.detail
    assert play(server, tiny := Ollama(AGENT), context_size=1000).ended == "context_too_long" and not tiny.requests


@pytest.mark.parametrize(
    ("provider", "settings", "tokens_at_full_price"),
    [
        (OpenAiChat, {}, 1000),
        (OpenAiChat, {"cached_price": 0.5}, 200 + 800 * 0.25),
        (OpenAiChat, {"name": "openai/gpt-5"}, 200 + 800 * 0.1),
        (Claude, {}, 100 + 800 * 0.1 + 100 * 1.25),
    ],
)
def test_cached_tokens_cost_less_at_a_given_price(provider, settings, tokens_at_full_price):
    with provider(["Hello."]) as stand_in:
        model = Model(stand_in.model(price=(2, 10), **settings))
        model.reply([user("Hi.")])
    assert model.usage.cost == pytest.approx((2 * tokens_at_full_price + 10 * 10) / 1e6)


def test_claude_is_asked_to_cache_the_prompt_and_the_conversation(server):
    play(server, claude := Claude(AGENT))
    last = claude.requests[-1]
    assert "cache_control" in last["system"][-1] and "cache_control" in last["messages"][-1]["content"][-1]
    assert str(last).count("cache_control") == 2


RETRY_INFO = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "23.5s"}
EXHAUSTED = {"error": {"code": 429, "message": "You exceeded your current quota.", "details": [RETRY_INFO]}}


@pytest.mark.parametrize(
    ("provider", "answer"),
    [
        (Gemini, Raw(429, EXHAUSTED)),
        (stand_ins.GeminiAsOpenAi, Raw(429, [EXHAUSTED])),
        (Claude, Raw(429, {"error": {"message": "Slow down."}}, {"Retry-After": "23.5"})),
    ],
)
def test_the_pause_that_a_provider_asks_for_is_kept(server, monkeypatch, provider, answer):
    waits = []
    monkeypatch.setattr("trials.budget.Budget.wait", lambda self, seconds: waits.append(seconds))
    assert play(server, provider([answer, *AGENT]), retries=1).passed
    assert waits == [23.5]


def test_a_spent_quota_is_not_retried(server):
    spent = Raw(429, {"error": {"message": "Check your billing details.", "code": "insufficient_quota"}})
    result = play(server, openai := OpenAiChat([spent]), retries=5)
    assert (result.ended, len(openai.requests)) == ("provider_error", 1) and "billing" in result.detail


@pytest.mark.parametrize("provider", REASONING)
def test_trying_a_model_plays_a_second_turn_and_leaves_room_to_think(provider):
    with provider([calls(("get_time", {})), "Noon."]) as stand_in:
        assert calls_tools(stand_in.model())
    assert len(stand_in.requests) == 2 and stand_in.requests[0].get("max_tokens", 4096) >= 4096


@pytest.mark.parametrize("status", [200, 404, 405, 502])
@pytest.mark.parametrize("provider", [OpenAiChat, Ollama, Claude, Gemini, OpenAiResponses])
def test_a_web_page_is_called_one(provider, status):
    with provider([Raw(status, PAGE)]) as stand_in, pytest.raises(GoldsmithError) as raised:
        calls_tools(stand_in.model())
    assert str(raised.value).startswith(f"The server at {stand_in.url} answered with a web page")


def test_settings_are_read_from_flags_and_then_from_the_environment(monkeypatch):
    for name, value in {"TEMPERATURE": "none", "REASONING_EFFORT": "low", "CONTEXT_SIZE": "9000"}.items():
        monkeypatch.setenv(f"GOLDSMITH_{name}", value)
    assert model_named("a/b", price="2,10,0.5") == ModelSettings(
        name="a/b", temperature=None, reasoning_effort="low", context_size=9000, price=(2, 10), cached_price=0.5
    )
    flagged = model_named("a/b", temperature="0", reasoning_effort="default", context_size=5)
    assert (flagged.temperature, flagged.reasoning_effort, flagged.context_size) == (0, None, 5)


@pytest.mark.parametrize(
    "typed", [{"temperature": "3"}, {"temperature": "nan"}, {"reasoning_effort": "lots"}, {"price": "1,2,3,4"}]
)
def test_a_wrong_setting_is_named(typed):
    with pytest.raises(InputError, match="is not a"):
        model_named("a/b", **typed)
