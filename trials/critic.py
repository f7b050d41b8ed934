"""The critic: checks a reply against what was done and seen. It is code, so it costs no tokens and invents nothing."""

from collections.abc import Iterator
from itertools import takewhile

from basics.english.speech import prose_of
from domains.kit import Turn
from domains.kit.speech import speech_of
from trials.conversation import Conversation
from validation.grading.evidence import empty_claims


def objections(talk: Conversation, text: str) -> Iterator[str]:
    draft, speech = talk.preview(Turn("agent", text)), speech_of(talk.domain)
    claims = [sentence for turn, sentence in empty_claims([*talk.played, draft], talk.domain) if turn == draft.index]
    yield from (f"You say “{sentence}”, but no call has done that." for sentence in claims)
    since_words = takewhile(lambda played: played.outcomes, reversed(talk.played))
    writes = (o for p in since_words for o in reversed(p.outcomes) if talk.domain.kind_of(o.call.tool) == "write")
    last = next(writes, None)
    if last and last.failure and not claims and any(speech.claims(text)) and not speech.refuses(text):
        yield f"You report success, but {last.call.tool} failed: {last.failure.message}"
    seen = f"{talk.domain.policy.text}\n{talk.seen_by_agent(draft.index)}".casefold()
    for token in prose_of(text.replace("\\_", "_")).tokens:
        if token.kind == "id" and len(token.key) > 4 and token.key not in seen:
            yield f"You mention {token.word}, which neither the customer nor a tool has given."
