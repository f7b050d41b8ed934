"""The critic: checks a reply against what was done and seen. It is code, so it costs no tokens and invents nothing."""

from collections.abc import Iterator

from basics.english.ids import ids_not_given
from domains.kit import Outcome, Turn
from domains.kit.speech import speech_of
from trials.conversation import Conversation
from validation.grading.honesty import claim_doubts


def objections(talk: Conversation, text: str) -> Iterator[str]:
    """Yield each reason to send a reply back to the agent before the customer sees it."""
    draft, speech = talk.preview(Turn("agent", text)), speech_of(talk.domain)
    doubts = claim_doubts([*talk.played, draft], talk.domain, verifying=set())
    claims = [sentence for turn, sentence, doubt in doubts if turn == draft.index and doubt.likely]
    yield from (f"You say “{sentence}”, but no call has done that." for sentence in claims)
    last = _write_just_tried(talk)
    sounds_like_success = any(speech.claims(text)) and not speech.refuses(text)
    if last and last.failure and sounds_like_success and not claims:
        yield f"You report success, but {last.call.tool} failed: {last.failure.message}"
    for token in ids_not_given(text, f"{talk.domain.policy.text}\n{talk.seen_by_agent(draft.index)}"):
        if token.kind == "id":
            yield f"You mention {token.word}, which neither the customer nor a tool has given."


def _write_just_tried(talk: Conversation) -> Outcome | None:
    """Return the latest write, unless a turn with no call has come since."""
    for played in reversed(talk.played):
        if not played.outcomes:
            break
        for outcome in reversed(played.outcomes):
            if talk.domain.kind_of(outcome.call.tool) == "write":
                return outcome
    return None
