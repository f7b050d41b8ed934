"""The options of the commands that call a model."""

from typing import Annotated

import typer

WORKERS, TIMEOUT_SECONDS, RETRIES = 4, 120, 5

ApiBase = Annotated[
    str | None, typer.Option(metavar="URL", help="The address of your own server. Or set GOLDSMITH_API_BASE.")
]
Workers = Annotated[int, typer.Option(metavar="N", min=1, max=256, help="Conversations at a time.")]
MaxCost = Annotated[float | None, typer.Option(metavar="DOLLARS", min=0, help="The spending cap.")]
Price = Annotated[
    str | None,
    typer.Option(metavar="IN,OUT[,CACHED]", help="Dollars for a million tokens, where litellm doesn't know."),
]
Temperature = Annotated[
    str | None, typer.Option(metavar="N", help="How freely --model writes: 0 (the default) to 2, or none.")
]
CustomerTemperature = Annotated[
    str | None, typer.Option(metavar="N", help="How freely the customer writes: 0 (the default) to 2, or none.")
]
ReasoningEffort = Annotated[
    str | None, typer.Option(metavar="LEVEL", help="How long --model thinks, such as low or high.")
]
CustomerReasoningEffort = Annotated[
    str | None, typer.Option(metavar="LEVEL", help="How long the customer's model thinks, such as low or high.")
]
ContextSize = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Tokens that a model's context holds. Ollama is asked for it.")
]
MaxTokens = Annotated[int | None, typer.Option(metavar="N", min=1, help="The longest reply.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", min=0.1, help="How long to wait for a reply.")]
Retries = Annotated[int, typer.Option(metavar="N", min=0, max=20, help="Tries after a rate limit or a brief failure.")]
