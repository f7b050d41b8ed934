"""What only the customer knows, and the words by which a prompt gives it away."""

from domains.kit import FactKind


def _cues(text: str) -> list[str]:
    return [cue.strip() for cue in text.split(",")]


CANCELLATION_REASON = FactKind(
    "cancellation_reason",
    "Why does the customer cancel?",
    {
        "health": _cues(
            """health, sick, sickness, ill, illness, unwell, not feeling well, medical, doctor, hospital, surgery,
            injury, injured, flu, covid, fever, infection, pneumonia, broken leg, unfit to fly"""
        ),
        "weather": _cues("weather, storm, snowstorm, thunderstorm, hurricane, blizzard, tornado, flood, snow"),
        "other": _cues(
            """change of plan, change in plans, plans changed, plans have changed, schedule conflict, by mistake,
            birthday, wedding, no longer need"""
        ),
    },
    silent="other",
)

ASKS_FOR_COMPENSATION = FactKind(
    "asks_for_compensation",
    "Does the customer ask to be compensated?",
    {
        True: _cues(
            """compensation, compensate, voucher, goodwill, gesture, make up for, make it up to,
            ask for a certificate, want a certificate, something for your trouble"""
        )
    },
    silent=False,
)
