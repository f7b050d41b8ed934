from authoring.rivals import Side, compared_fields, sides_of, with_rival
from domains.kit import Call
from support.authoring.examples import CANCEL, CHESS, FIND, LOOK, RETAIL, SWAP, exchange, subject, task
from validation.checking import check_task

TRANSFER = Call("transfer_to_human_agents", {"summary": "Help."})


def making(*calls):
    return Side("", list(calls), [], {}, RETAIL.start)


def open_payment():
    vague = task(prompt={"known": task().prompt.known, "request": "Exchange the chess set for the cheapest one."})
    finding = next(f for f in check_task(vague, RETAIL).findings if f.argument == "payment_method_id")
    return subject(vague), *sides_of(subject(vague), finding)


def test_the_fields_that_tell_a_rival_apart_come_first():
    examined, golden, rival = open_payment()
    first, *rest = compared_fields(examined.replay.start, golden.end, rival.end)
    assert (first.path, golden.names[first.golden]) == (("exchange_payment_method_id",), "PayPal")
    assert first.rival in rival.names and first.rival != first.golden
    assert ("status",) in [field.path for field in rest] and all(field.golden == field.rival for field in rest)


def test_taking_a_rival_ends_in_its_state_and_keeps_the_look_ups():
    examined, _, rival = open_payment()
    taken = with_rival(examined, rival)
    assert RETAIL.fingerprint(subject(taken).replay.end) == RETAIL.fingerprint(rival.end)
    assert taken.steps[:2] == examined.task.steps[:2] and taken.steps[2].id == "step3"


def test_a_rival_may_drop_add_or_reorder_changes():
    def calls(golden, *rival):
        return [step.call for step in with_rival(subject(task(*golden)), making(*rival)).golden]

    assert calls([FIND, SWAP, LOOK]) == [FIND, LOOK]
    assert calls([FIND, SWAP, TRANSFER], SWAP, CANCEL) == [FIND, SWAP, CANCEL, TRANSFER]
    assert calls([SWAP, LOOK, CANCEL], CANCEL, exchange((CHESS, 1))) == [CANCEL, LOOK, exchange((CHESS, 1))]
