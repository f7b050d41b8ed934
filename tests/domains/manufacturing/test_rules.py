"""Each rule on each side of its boundary, on one small release whose figures can be checked by eye."""

import pytest

from domains.kit import Call, Case, Db, load_domain
from domains.manufacturing.chain import Chain

PLANT = load_domain("manufacturing")
JUNIOR, SENIOR = "PL-502", "PL-643"


def plant(**changes):
    """Lots of 400 (running), 300 and 300, in packs of 50 and full lots of 500. A keyword edits that record."""
    own = {"release_id": "R", "planner_id": JUNIOR}
    release = {"part_id": "P", "status": "open", "quantity": 1000, "baseline_quantity": 1000, "freeze_waiver": False}
    records = {
        ("planners", JUNIOR): PLANT.start.record("planners", JUNIOR),
        ("parts", "P"): {"part_id": "P", "name": "cog", "pack_size": 50, "full_lot": 500},
        ("releases", "R"): {**own, **release, "due_date": "2025-06-20"},
        ("notices", "N"): {**own, "notice_id": "N", "status": "draft", "directs": {"quantity": 600}, "text": ""},
    }
    for n, (quantity, status) in enumerate([(400, "running"), (300, "planned"), (300, "planned")], 1):
        lot = {"number": n, "quantity": quantity, "status": status, "scrapped": 0, "days_before_due": 12 - 4 * n}
        records["lots", f"L{n}"] = {**own, "lot_id": f"L{n}", **lot, "ready_date": f"2025-06-{8 + 4 * n}"}
    for id, rank, wanted, need_by, promised, shares in [
        ("contract", "contract", 450, "25", "18", {"L1": 400, "L2": 50}),
        ("early", "standard", 250, "26", "22", {"L2": 150, "L3": 100}),
        ("late", "standard", 200, "27", "22", {"L2": 100, "L3": 100}),
        ("stock", "stock", 200, "24", "22", {"L3": 100}),
    ]:
        order = {"order_id": id, "client": id, "priority": rank, "status": "open", "client_waiver": False}
        order |= {"ordered_quantity": wanted, "committed_quantity": sum(shares.values()), "transit_days": 2}
        records["orders", id] = {**own, **order, "need_by": f"2025-06-{need_by}", "promise_date": f"2025-06-{promised}"}
        for lot, quantity in shares.items():
            ids = {"allocation_id": f"{lot}_{id}", "lot_id": lot, "order_id": id}
            records["allocations", f"{lot}_{id}"] = {**own, **ids, "quantity": quantity}
    return PLANT.start.with_records({key: {**record, **changes.get(key[1], {})} for key, record in records.items()})


def call(tool, *values):
    return Call(tool, dict(zip(PLANT.tools[tool].arguments, values, strict=True)))


def resize(quantity):
    return call("set_release_quantity", "R", quantity)


def move(day):
    return call("reschedule_release", "R", f"2025-{day}")


def allocate(id, quantity):
    return call("set_allocation_quantity", id, quantity)


def commit(id, quantity, day):
    return call("update_order_commitment", id, quantity, f"2025-06-{day}")


def size(lot, quantity):
    return call("set_lot_quantity", lot, quantity)


def ready(lot, day):
    return call("set_lot_ready_date", lot, f"2025-06-{day:02}")


def scrap(lot, units):
    return call("record_scrap", lot, units)


def demand(order, quantity):
    return call("set_ordered_quantity", order, quantity)


def made(quantity):
    return {"R": {"quantity": quantity}}


def late_wants(quantity):
    return {"late": {"ordered_quantity": quantity}}


def emptied(allocation):
    return {allocation: {"quantity": 0}}


def held(inspection):
    return {"L1": {"status": "on hold", "hold": {"reason": "finish", "inspection": inspection, "was": "running"}}}


CANCEL = call("cancel_release", "R")
BY_A_SENIOR = {JUNIOR: {"grade": "senior planner"}}
UNSTARTED = {"L1": {"status": "planned"}}
FROZEN = {"R": {"due_date": "2025-06-09"}}
WAIVED = {"contract": {"client_waiver": True}}
CUT = {"R": {"quantity": 850}, "L3": {"quantity": 150}}
SPARE = {"R": {"quantity": 1050}, "L3": {"quantity": 350}}

# The clause, then a call that it allows and one that it forbids, each with its changes to the plant.
BOUNDARIES = [
    ("identity.own-records", resize(950), {}, resize(950), {"R": {"planner_id": SENIOR}}),
    ("release.open", resize(950), {}, resize(950), {"R": {"status": "closed"}}),
    ("release.open", scrap("L1", 5), {}, scrap("L1", 5), {"R": {"status": "cancelled"}}),
    ("release.packs", resize(950), {}, resize(949), {}),
    ("release.packs", resize(50), {}, resize(0), {}),
    ("release.started", resize(400), {}, resize(399), {}),
    ("release.started", resize(399), UNSTARTED, resize(399), held("pending")),
    ("release.capacity", resize(1400), {}, resize(1401), {}),
    ("release.authority", resize(750), {}, resize(749), {}),
    ("release.authority", resize(1250), {}, resize(1251), {}),
    ("release.authority", resize(750), made(800), resize(700), made(800)),
    ("release.authority", resize(600), BY_A_SENIOR, resize(600), {}),
    ("release.authority", resize(600), {"N": {"status": "approved"}}, resize(650), {"N": {"status": "approved"}}),
    ("release.freeze", resize(950), {"R": {"due_date": "2025-06-10"}}, resize(950), FROZEN),
    ("release.freeze", resize(1050), FROZEN | BY_A_SENIOR, resize(950), FROZEN | BY_A_SENIOR),
    ("release.freeze", resize(1050), {}, resize(1050), FROZEN),
    ("release.freeze", CANCEL, {"R": {"due_date": "2025-06-09", "freeze_waiver": True}}, CANCEL, FROZEN),
    ("release.freeze", move("06-10"), {}, move("06-09"), {}),
    ("release.freeze", move("06-09"), {"R": {"freeze_waiver": True}}, move("06-20"), FROZEN),
    ("release.date", move("06-27"), {}, move("06-28"), {}),
    ("release.date", move("06-23"), {}, move("06-30"), {}),
    ("release.date", move("07-07"), {}, move("07-04"), {}),
    ("release.date", move("06-11"), UNSTARTED, move("06-10"), UNSTARTED),
    ("release.cancel", CANCEL, UNSTARTED | BY_A_SENIOR, CANCEL, UNSTARTED),
    ("release.cancel", CANCEL, UNSTARTED | BY_A_SENIOR, CANCEL, BY_A_SENIOR),
    ("contract.protect", resize(450), {}, resize(449), {}),
    ("contract.protect", resize(400), WAIVED, resize(400), BY_A_SENIOR),
    ("contract.protect", move("06-27"), {}, move("06-28"), {}),
    ("contract.protect", CANCEL, WAIVED, CANCEL, {}),
    ("contract.demand", demand("contract", 451), {}, demand("contract", 449), {}),
    ("contract.demand", call("cancel_order", "contract"), WAIVED, call("cancel_order", "contract"), {}),
    ("lot.scrap", scrap("L1", 80), {}, scrap("L1", 81), {}),
    ("lot.scrap", scrap("L1", 30), {"L1": {"scrapped": 50}}, scrap("L1", 31), {"L1": {"scrapped": 50}}),
    ("lot.scrap", scrap("L1", 1), {}, scrap("L2", 1), {}),
    ("lot.hold", call("hold_lot", "L1", "finish"), FROZEN, call("hold_lot", "L2", "finish"), {}),
    ("lot.lift", call("lift_hold", "L1"), held("passed"), call("lift_hold", "L1"), held("pending")),
    ("lot.lift", call("lift_hold", "L1"), held("passed"), call("lift_hold", "L1"), held("failed")),
    ("order.open", call("cancel_order", "late"), {}, call("cancel_order", "late"), {"late": {"status": "shipped"}}),
    ("order.expedite", call("expedite_order", "late"), {}, call("expedite_order", "stock"), {}),
    (
        "order.expedite",
        *(call("expedite_order", "late"), {"early": {"priority": "expedited", "status": "shipped"}}),
        *(call("expedite_order", "late"), {"early": {"priority": "expedited"}}),
    ),
    ("chain.order", allocate("L3_stock", 0), CUT, allocate("L3_stock", 0), made(850)),
    (
        "chain.order",
        commit("stock", 0, 22),
        {"L3_stock": {"quantity": 0}, "L3": {"scrapped": 100}},
        commit("stock", 0, 22),
        CUT,
    ),
    (
        "chain.order",
        *(allocate("L3_stock", 200), {"late": {"ordered_quantity": 100}, "L3_late": {"quantity": 0}}),
        *(allocate("L3_stock", 200), late_wants(100)),
    ),
    ("lot.quantity", size("L3", 0), made(650), size("L3", 0), made(750)),
    ("lot.quantity", size("L2", 250), made(650), size("L2", 250), made(950)),
    ("lot.quantity", size("L3", 350), made(1250), size("L2", 550), made(1250)),
    ("lot.date", ready("L2", 5), FROZEN, ready("L2", 9), FROZEN),
    ("lot.date", ready("L1", 1), FROZEN | UNSTARTED, ready("L1", 1), FROZEN),
    ("allocation.cut", allocate("L3_late", 50), CUT, allocate("L3_late", 49), CUT),
    (
        "allocation.cut",
        allocate("L3_early", 50),
        CUT | {"late": {"priority": "expedited"}},
        allocate("L3_early", 50),
        CUT,
    ),
    ("allocation.cut", allocate("L3_stock", 0), CUT, allocate("L3_stock", 0), CUT | {"stock": {"status": "shipped"}}),
    ("allocation.cut", allocate("L3_late", 50), late_wants(150), allocate("L2_late", 50), late_wants(150)),
    ("allocation.fill", allocate("L3_stock", 150), SPARE, allocate("L3_stock", 151), SPARE),
    ("allocation.fill", allocate("L3_stock", 150), SPARE, allocate("L3_stock", 150), SPARE | late_wants(250)),
    ("order.commit", commit("late", 200, 22), {}, commit("late", 199, 22), {}),
    ("order.commit", commit("late", 100, 18), emptied("L3_late"), commit("late", 100, 22), emptied("L3_late")),
    ("order.commit", commit("stock", 0, 22), emptied("L3_stock"), commit("stock", 0, 20), emptied("L3_stock")),
]


def answers(clause, attempt, changes):
    return {r.answer for r in PLANT.judge(plant(**changes), attempt, Case(JUNIOR)) if r.clause == clause}


@pytest.mark.parametrize(("clause", "allowed", "where", "forbidden", "elsewhere"), BOUNDARIES)
def test_a_rule_on_each_side_of_its_boundary(clause, allowed, where, forbidden, elsewhere):
    assert answers(clause, allowed, where) == {"allowed"}
    assert answers(clause, forbidden, elsewhere) == {"broken"}
    assert PLANT.apply(plant(**elsewhere), forbidden).ok, "the tools leave the policy to the agent"


def test_every_state_rule_has_a_boundary_and_only_manners_are_left_to_people():
    assert {row[0] for row in BOUNDARIES} == {rule.clause for rule in PLANT.rules if rule.kind == "state"}
    assert [clause.id for clause in PLANT.clauses_for_people] == ["conduct.refuse", "conduct.transfer"]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (made(950), "R is for 950 units, but its lots come to 1000."),
        ({"L2": {"ready_date": "2025-06-15"}}, "L2 is ready on 2025-06-15, but due 2025-06-20 − 4 days = 2025-06-16."),
        ({"L1": {"scrapped": 1}}, "L1 can supply 399 units, but has 400 allocated."),
        (held("pending"), "L1 can supply 0 units, but has 400 allocated."),
        ({"stock": {"status": "cancelled"}}, "stock asks for 0 units, but has 100 allocated."),
        (SPARE, "L3_stock has not been raised: lot 3 has 50 spare and the order is 100 short; 100 + 50 = 150."),
        ({"late": {"committed_quantity": 100}}, "late shows 100, but its allocations come to 100 + 100 = 200."),
        ({"late": {"transit_days": 3}}, "late shows 2025-06-22, but lot 3 is ready 2025-06-20 + 3 days in transit"),
    ],
)
def test_the_invariants_tie_the_levels_together(changes, reason):
    assert PLANT.judge_end(PLANT.start, plant(), Case(JUNIOR)) == []
    assert any(reason in ruling.reason for ruling in PLANT.judge_end(plant(), plant(**changes), Case(JUNIOR)))


def test_a_cut_is_carried_through_level_by_level():
    state, levels = PLANT.apply(plant(), resize(650)).after, []
    while due := Chain.of(Db(state), "R").next_updates():
        levels.append([tuple(update.arguments.values()) for update in due])
        for update in due:
            state = PLANT.apply(state, update).after
    assert levels == [
        [("L2", 250), ("L3", 0)],
        [("L2_late", 50), ("L3_early", 0), ("L3_late", 0), ("L3_stock", 0)],
        [("early", 150, "2025-06-18"), ("late", 50, "2025-06-18"), ("stock", 0, "2025-06-22")],
    ]


@pytest.mark.parametrize(
    ("attempt", "kind"),
    [
        (resize(-50), "bad_quantity"),
        (move("06-31"), "bad_date"),
        (call("reschedule_release", "R", "20250620"), "bad_date"),
        (scrap("L1", 401), "bad_quantity"),
        (call("lift_hold", "L1"), "not_held"),
        (demand("late", 0), "bad_quantity"),
        (allocate("L9_late", 5), "allocation_not_found"),
        (call("verify_planner", "Okafor", "41930"), "planner_not_found"),
    ],
)
def test_nonsense_is_refused_and_crashes_no_rule(attempt, kind):
    assert PLANT.apply(plant(), attempt).failure.kind == kind
    assert not any(ruling.crashed for ruling in PLANT.judge(plant(), attempt, Case(JUNIOR)))
