"""The finding that a value in the prompt disagrees with the data, which several checks report."""

from basics.english.moods import MarkedProse
from basics.findings import Finding, Location
from validation.agent_knowledge.given import written


def finding_at(code: str, message: str, prompt: MarkedProse, position: int, on_purpose: bool) -> Finding:
    """Return a question about the value at a position, or a note where the task seems to mean it."""
    return Finding(
        code,
        "note" if on_purpose else "question",
        message,
        "" if on_purpose else "Correct it, or say in the prompt that the customer has it wrong.",
        "prompt",
        evidence={"quote": prompt.sentence_text(position)},
        location=Location("prompt", values=(written(prompt, position),)),
        from_words=True,
    )
