"""Tools that most domains offer. Import them in a domain's `tools.py` to declare them."""

from typing import Annotated

from domains.kit.arithmetic import evaluate
from domains.kit.state import Db
from domains.kit.tools import tool


@tool("read", says="Work out {expression}")
def calculate(db: Db, expression: Annotated[str, "Numbers, + - * / and brackets, as in (12.5 + 3) * 2."]) -> str:
    """Work out an arithmetic expression, to two decimal places."""
    return str(round(evaluate(expression), 2))


@tool("handoff", says="Transfer the customer to a person")
def transfer_to_human_agents(
    db: Db, summary: Annotated[str, "What the customer needs, for whoever takes over."]
) -> str:
    """Hand the conversation to a person. Use it only when the policy says so."""
    return "Transfer successful"
