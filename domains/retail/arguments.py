"""The types of the retail tools' arguments."""

from typing import Annotated

from pydantic import Field

from domains.kit import Ref

REASONS = ("no longer needed", "ordered by mistake")

_Item = Annotated[str, Ref("products.*.variants")]

UserId = Annotated[str, Ref("users"), "A user id, such as ana_ruiz_2210."]
OrderId = Annotated[str, Ref("orders"), "An order id, with its leading #, such as #W0000000."]
ProductId = Annotated[str, Ref("products"), "A product id, which is not an item id."]
ItemId = Annotated[_Item, "An item id, which is not a product id."]
ItemIds = Annotated[list[_Item], "Ids of items in the order. Repeat an id for each copy."]
NewItemIds = Annotated[list[_Item], "The replacement for each of item_ids, in the same order."]
PaymentMethodId = Annotated[
    str, Ref("users.*.payment_methods"), "A payment method from the customer's profile, such as gift_card_0000000."
]
# Not a Literal: another reason must reach the rules, so that its refusal cites the clause.
Reason = Annotated[str, Field(json_schema_extra={"enum": list(REASONS)}), "Why the customer cancels."]
Street = Annotated[str, "The house number and street."]
Unit = Annotated[str, "The apartment or suite, or an empty text."]
City = Annotated[str, "The city."]
UsState = Annotated[str, "The state's two letters, such as CA."]
Country = Annotated[str, "The country, such as USA."]
Zip = Annotated[str, "The five-digit zip code."]
