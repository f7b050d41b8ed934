import pytest
from sqlmodel import select

from review_queue import OPERATOR, SOLO, Conflict, Refused
from review_queue.people import accounts, sign_in
from review_queue.review import claims
from review_queue.store import events
from review_queue.tables import AccountRow, TokenRow
from review_queue.tasks import drafts
from support.review_queue.office import task

PASSWORD = "café au lait, please"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(accounts.HASHER._parameters, "memory_cost", 64)


@pytest.fixture
def token(office):
    accounts.reset_password(office.workspace, "root", "rex", PASSWORD)
    return sign_in.with_password(office.workspace, " Rex ", PASSWORD)


def test_the_first_account_is_an_admin_and_ends_playing_every_role(workspace):
    assert accounts.person(workspace, SOLO).can("lead", "retail")
    assert accounts.create(workspace, SOLO, "Ana", PASSWORD).can("admin")
    with pytest.raises(Refused, match="Sign in"):
        accounts.person(workspace, SOLO)
    assert not accounts.create(workspace, "ana", "ben", PASSWORD).can("admin")
    with pytest.raises(Conflict):
        accounts.create(workspace, "ana", "BEN", PASSWORD)
    for name in (OPERATOR, SOLO, "Goldsmith", "", "<b>"):
        with pytest.raises(Refused, match="can't be an account's name"):
            accounts.create(workspace, "ana", name, PASSWORD)
    with pytest.raises(Refused, match="10 to 1024"):
        accounts.create(workspace, "ana", "cy", "short")


def test_roles_hold_in_their_domain_and_only_an_admin_grants_them(office, workspace):
    with pytest.raises(Refused, match="author role in retail"):
        drafts.save(workspace, "ana", task(domain="retail"))
    with pytest.raises(Refused, match="author role in lamps"):
        drafts.save(workspace, "root", task())
    with pytest.raises(Refused, match="admin role"):
        accounts.set_roles(workspace, "lea", "lea", [("admin", "*")])
    accounts.set_roles(workspace, "root", "ana", [("author", "*")])
    assert drafts.save(workspace, "ana", task(domain="retail")).author == "ana"
    assert [p.name for p in accounts.people(workspace, "author", "lamps")] == ["abe", "ana", "lea", "lou"]


def test_the_last_admin_stays(office, workspace):
    with pytest.raises(Refused, match="no admin"):
        accounts.set_disabled(workspace, "root", "root")
    with pytest.raises(Refused, match="no admin"):
        accounts.set_roles(workspace, "root", "root", [])
    assert accounts.person(workspace, "root").can("admin")


def test_neither_passwords_nor_tokens_are_stored(workspace, token):
    with workspace.read() as tx:
        assert tx.get(AccountRow, "rex").password_hash.startswith("$argon2id$")
        assert token not in tx.exec(select(TokenRow.hash)).one()
    assert PASSWORD not in repr(events.audit_log(workspace, "root"))
    assert sign_in.with_password(workspace, "rex", PASSWORD.replace("é", "e\u0301"))


@pytest.mark.parametrize("name", ["rex", "nobody"])
def test_wrong_passwords_are_throttled_whether_or_not_the_account_exists(office, workspace, token, name):
    for tries, seconds in ((5, 30), (1, 60)):
        for _ in range(tries):
            with pytest.raises(Refused, match="name or the password is wrong"):
                sign_in.with_password(workspace, name, "a wrong guess")
        with pytest.raises(Refused, match=f"in {seconds} seconds"):
            sign_in.with_password(workspace, name, PASSWORD)
        office.wait(seconds=seconds)
    assert sign_in.with_password(workspace, "rex", PASSWORD)


def test_disabling_ends_access_at_once_and_frees_the_task(office, workspace, token):
    office.submit()
    held = claims.next_task(workspace, sign_in.signed_in(workspace, token).name)
    accounts.set_disabled(workspace, "root", "rex")
    assert (held.holder, office.seen().holder, sign_in.signed_in(workspace, token)) == ("rex", "", None)
    with pytest.raises(Refused, match="no active account"):
        office.decide("rex", "approve")
    with pytest.raises(Refused, match="wrong"):
        sign_in.with_password(workspace, "rex", PASSWORD)
    accounts.set_disabled(workspace, "root", "rex", False)
    assert sign_in.signed_in(workspace, token) is None


def test_a_token_ends_with_a_new_password_with_signing_out_and_with_time(office, workspace, token):
    second = sign_in.change_password(workspace, "rex", PASSWORD, "another long one")
    third = sign_in.redeem(workspace, code := sign_in.one_time_code(workspace, second))
    with pytest.raises(Refused):
        sign_in.redeem(workspace, code)
    sign_in.sign_out(workspace, second)
    assert [bool(sign_in.signed_in(workspace, t)) for t in (token, second, code, None, third)] == [0, 0, 0, 0, 1]
    office.wait(days=14)
    assert sign_in.signed_in(workspace, third) is None


def test_oidc_ties_a_verified_address_to_one_identity(office, workspace):
    issuer = "https://id.example.com"
    for subject, email, verified in (("1", "ana@example.com", False), ("2", "new@example.com", True), ("", "", True)):
        with pytest.raises(Refused):
            sign_in.with_oidc(workspace, issuer, subject, email, verified)
    sign_in.with_oidc(workspace, issuer, "1", "Ana@example.com", True)
    assert sign_in.signed_in(workspace, sign_in.with_oidc(workspace, issuer, "1")).name == "ana"
    with pytest.raises(Refused):
        sign_in.with_oidc(workspace, issuer, "3", "ana@example.com", True)
