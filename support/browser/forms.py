"""Filling in the forms of tools and rules in a browser. Each step works on the last row of its sort on the page."""


def add_argument(visitor, type, name="", options=()):
    """`type` is the picker's words, such as "One of the bookings" or "A date"."""
    visitor.click("Add an argument").choose("Type", type)
    if name:
        visitor.fill("Argument's name", name)
    for option in options:
        visitor.choose("Options", option)
    return visitor


def give_value(visitor, label, value):
    """A number is typed. A text is the words of an option, and a pair is a way to work it out and what it takes."""
    if isinstance(value, int | float):
        return visitor.choose(label, "A number").fill("Number", value)
    if isinstance(value, tuple):
        return visitor.choose(label, value[0]).choose("Of", value[1])
    return visitor.choose(label, value)


def fill_condition(visitor, left, comparison, right=None):
    """As in ("The booking's status", "is not", "“booked”"). Either side is what `give_value` takes."""
    give_value(visitor, "Look at", left).choose("Comparison", comparison)
    return visitor if right is None else give_value(visitor, "Value", right)


def add_refusal(visitor, left, comparison, right=None):
    """Add refusals before filling in what the tool does."""
    return fill_condition(visitor.click("Add a refusal"), left, comparison, right)


def set_field(visitor, record, field, value):
    """Fill in the last change of a tool. A value in a list is a text to type."""
    visitor.choose("In", record).choose("Field", field)
    if isinstance(value, list):
        return visitor.choose("To", "A text…").fill("Text", value[0])
    return give_value(visitor, "To", value)
