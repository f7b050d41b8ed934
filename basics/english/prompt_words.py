"""The English that reading a prompt relies on. Nothing here belongs to a domain: those words come from its choices."""

from basics.english.prose import keys_of


def words(text: str) -> frozenset[str]:
    """To compare with `Token.word`."""
    return frozenset(text.split())


def stems(text: str) -> frozenset[str]:
    """To compare with `Token.key`."""
    return frozenset(keys_of(text))


def phrases(text: str) -> tuple[str, ...]:
    """To pass to `Prose.find`."""
    return tuple(part.strip() for part in text.split(","))


NEGATORS = words("not no never neither nor without cannot dont doesnt except excluding besides avoid none nothing")
NEGATING_PHRASES = phrases(
    "instead of, rather than, other than, apart from, everything but, all but, anything but, refuse to"
)
ENDS_A_NEGATION = words("but so because since if unless then although though however just only please as")
INDIFFERENT = stems("care matter mind important irrelevant")
CONDITIONS = words("if unless whether provided assuming whenever")
CONDITION_PHRASES = phrases(
    "in case, as long as, so long as, only when, should the, should that, should it, should they"
)
TEMPORAL = words("when once after until")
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
INDEFINITE = words("a an another one some")
NOUN_MARKERS = words("the a an your my their his her its any no this that each of for per last previous recent")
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
PRETENDING = stems("pretend lie falsely fake invent untrue")
WONDERING = stems("know wonder curious")
NOT_AN_ACTION = INFORMING | stems(
    "be have use pay reveal say talk keep make get do give provide share disclose speak chat let go explain complain "
    "insist avoid wait sound finish hurry also first only just still repeat discuss stay save spend try remain look"
)
LIMITS = phrases(
    "less than, more than, up to, upto, at most, at least, no more than, no later, no earlier, or lower, "
    "or less, or above, or higher, or more, or below, within, budget, closest"
)
BELOW = words("before under below by")
ABOVE = words("after over above")
FILLER = words(
    "a an the of to in on at for and or with by from is are be it its this that you your my no not yes as one none all "
    "per any other new same type kind id"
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
RANKS = {"second": 2, "2nd": 2, "third": 3, "3rd": 3}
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
