from domains.kit.conduct_rules import confirmed_before_writes, verified_first
from goldsmith import require, rule

verified = verified_first("identity.first")
confirmed = confirmed_before_writes("confirm.first")


@rule("plan.no-debt", on="change_plan")
def debtors_keep_their_plan(db, line_id):
    return require(not db.lines[line_id].owes, f"Line {line_id} owes money.")
