"""The English that reading a prompt relies on. Nothing here belongs to a domain: those words come from its choices."""

from basics.english import hedges
from basics.english.hedges import CONDITION_PHRASES as CONDITION_PHRASES
from basics.english.hedges import CONDITIONS as CONDITIONS
from basics.english.hedges import ENDS_A_NEGATION as ENDS_A_NEGATION
from basics.english.hedges import NEGATING_PHRASES as NEGATING_PHRASES
from basics.english.hedges import NEGATORS as NEGATORS
from basics.english.hedges import TEMPORAL as TEMPORAL
from basics.english.limits import ABOVE as ABOVE
from basics.english.limits import BELOW as BELOW
from basics.english.limits import LIMITS as LIMITS
from basics.english.numbers import RANKS as RANKS
from basics.english.prose import keys_of
from basics.english.words import DETERMINERS, INDEFINITE_ARTICLES, phrases, words
from basics.english.words import FILLER as FILLER


def stems(text: str) -> frozenset[str]:
    """Return the stems of a text's words, to compare with `Token.key`."""
    return frozenset(keys_of(text))


INDIFFERENT = stems("care matter mind important irrelevant")
FALLBACKS = phrases("otherwise, or else, failing that, in that case, alternatively, as a fallback, as a last resort")
SPEECH = stems("ask say tell told offer confirm confirmation refuse mention suggest")
CONFIRMING = stems("confirm confirmation sure")
AGAIN = words("again twice second third fourth 2nd 3rd")
CHANGES_OF_MIND = phrases(
    "change your mind, regret, rethink, second thoughts, never mind, think better, reconsider, back out, decide against"
)
GIVING_UP = phrases(
    "no action, do nothing, forget it, forget about, keep it, keep the, keep them, keep everything, leave it, "
    "leave the, leave everything, go ahead, proceed, call back, think about it, nothing else, not to do, hold off, "
    "drop it"
)
KEEPING = phrases("same, unchanged, without changing, keep")
CARRYING_ON = phrases("still, either way, regardless, anyway, move on, whatever happens, in any case, even if")
EVERY = words("all every everything each both entire whole")
POINTING_BACK = words("it its them their that this those these same there")
INDEFINITE = INDEFINITE_ARTICLES | words("another one some")
NOUN_MARKERS = DETERMINERS | words("my any no each of for per last previous recent")
BEFORE_A_VERB = words(
    "to and or then also just please first now instead next still rather better help so but you i we agent"
)
LEADING_ON = words(", ( : — and or but then also you want to a an would like just only please first")
MODALS = words("can could will would should must may might shall do")
ACTORS = words("you i we agent they he she customer user caller")
BEFORE_AN_EVENT = words("after before since while when by undo undoing from regret of with")
"""Before a word in -ing that tells of something, and doesn't ask for it."""
PARTICIPLES = words("sent frozen taken paid given made")
BEFORE_A_PAST = words("was were been you has have had just i")
MORE = {"more": 1, "extra": 1, "additional": 1, "less": -1, "fewer": -1}
ASKING_FOR = stems("want need like ask request demand insist get make do push receive accept hope wish expect")
WANTING = stems("want need like wish hope intend")
INFORMING = stems("know ask check find see understand wonder learn hear verify tell mention confirm inquire")
PRETENDING = stems(" ".join(hedges.PRETENDING))
WONDERING = stems("know wonder curious")
NOT_AN_ACTION = INFORMING | stems(
    "be have use pay reveal say talk keep make get do give provide share disclose speak chat let go explain complain "
    "insist avoid wait sound finish hurry also first only just still repeat discuss stay save spend try remain look"
)

MONEY = ("price", "cost", "fare", "fee", "amount", "total", "balance", "charge")
TIME = ("date", "time", "creat", "book", "plac", "depart", "made", "open", "start", "due")
BOUNDED = (*MONEY, "pay", "paid", "spend", "expensive", "cheap", "money", "size", "same")
LENGTH = ("duration", "length", "travel")
SUPERLATIVES: dict[str, tuple[int, tuple[str, ...]]] = {
    phrase: (sign, about)
    for sign, about, text in (
        (-1, MONEY, "cheapest, cheaper, least expensive, less expensive, most affordable, least costly"),
        (+1, MONEY, "most expensive, more expensive, priciest, pricier, dearest, dearer, most costly"),
        (-1, TIME, "earliest, earlier, oldest, older, soonest"),
        (+1, TIME, "latest, later, newest, newer, most recent, more recent, recent, last"),
        (-1, LENGTH, "fastest, quickest, shortest, faster, shorter"),
        (+1, LENGTH, "longest, longer, slowest"),
        (-1, (), "smallest, smaller, lowest, lower, fewest, fewer, least, less, minimum, easiest, easier, lightest"),
        (-1, (), "lighter, dimmer, dimmest, simplest, simpler, weaker, weakest"),
        (+1, (), "largest, larger, biggest, bigger, highest, higher, most, more, maximum, max, hardest, harder"),
        (+1, (), "brighter, brightest, heavier, heaviest, stronger, strongest"),
    )
    for phrase in phrases(text)
}
"""Each with its direction, and words that the name of the fact it is about may start with."""
SCALES = (
    ("xs", "s", "m", "l", "xl", "xxl"),
    ("mini", "small", "medium", "large", "extra large"),
    ("low", "medium", "high"),
    ("beginner", "intermediate", "advanced", "expert"),
    ("easy", "medium", "hard"),
)
SPELT_OUT = {"xs": "extra small", "s": "small", "m": "medium", "l": "large", "xl": "extra large"}
"""Sizes, as people say them."""
UNITS = {"ml": 0.001, "mb": 0.001, "tb": 1000, "k": 1000, "kg": 1000, "km": 1000}
