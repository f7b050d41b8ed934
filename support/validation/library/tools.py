"""A library, in which loan L5555 is on no member's list and the search never shows book B3003."""

from typing import Annotated

from typing_extensions import TypedDict

from domains.kit import NotFound, Ref, tool

MemberId = Annotated[str, Ref("members")]
LoanId = Annotated[str, Ref("loans")]


class Guest(TypedDict):
    name: str
    dob: str


@tool("read")
def find_member(db, card: str):
    for id in db.members.where(card=card):
        return id
    raise NotFound("member", card)


@tool("read")
def get_member(db, member_id: MemberId):
    return db.members[member_id]


@tool("read")
def get_loan(db, loan_id: LoanId):
    return db.loans[loan_id]


@tool("read")
def search_books(db, genre: str):
    return [] if genre == "closed" else [{"id": id, **book} for id, book in db.books.where(genre=genre).items()]


@tool("read")
def get_hours(db, day: str):
    return {"monday": "9 to 5", "sunday": "Error: closed"}[day]


@tool("write")
def renew(db, loan_id: LoanId, remark: str = ""):
    loan = db.loans.edit(loan_id)
    loan.update(renewals=loan.renewals + 1, remark=remark)
    return loan


@tool("write")
def borrow(db, member_id: MemberId, book_id: Annotated[str, Ref("books")]):
    id = f"L{8000 + len(db.loans)}"
    db.loans.add(id, {"member": member_id, "book": book_id, "renewals": 0})
    db.members.edit(member_id).loans.append(id)
    return "Done"


@tool("write")
def pass_on(db, loan_id: LoanId, to: MemberId):
    db.loans.edit(loan_id).member = to


@tool("write")
def drop_loan(db, loan_id: LoanId):
    db.loans.delete(loan_id)


@tool("write")
def set_guests(db, member_id: MemberId, guests: list[Guest]):
    db.members.edit(member_id).guests = guests


@tool("setup")
def close_library(db):
    return None
