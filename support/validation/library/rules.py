from domains.kit import FactKind, broken, invariant, require, rule, unknown

REASON = FactKind("reason", "Why do they renew?", {"ill": ["ill", "flu"], "busy": ["busy"]})


@rule("renew.reason", on="renew")
def only_when_ill(case):
    reason = case.fact("reason")
    return unknown("No reason is given.") if reason is None else require(reason == "ill", "They are not ill.")


@rule("renew.twice", on="renew")
def at_most_twice(db, loan_id):
    return require(db.loans[loan_id].renewals < 2, "It was renewed twice.", "loan_id")


@invariant("borrow.limit")
def two_loans_at_most(db, changed):
    for table, id in changed:
        if table == "members" and len(db.members[id].loans) > 2:
            yield broken(f"{id} has too many loans.")
