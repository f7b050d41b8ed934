import pytest

from review_queue import OPERATOR, Conflict, Refused
from review_queue.people import accounts, identities, sign_in

ENTRA = "https://login.example.com/tenant/v2.0"


@pytest.fixture
def workspace(new_workspace):
    opened = new_workspace()
    for name in ("root", "cy"):
        accounts.create(opened, OPERATOR, name, None, email=f"{name}@example.com")
    return opened


def test_an_admin_binds_an_identity_whose_address_is_not_vouched_for(workspace):
    with pytest.raises(Refused, match=f"bind your identity to it: the issuer {ENTRA} and the subject AbC"):
        sign_in.with_oidc(workspace, ENTRA, "AbC", "cy@example.com")
    with pytest.raises(Refused):
        identities.bind(workspace, "cy", "cy", ENTRA, "AbC")
    identities.bind(workspace, "root", "Cy", f" {ENTRA}", "AbC ")
    assert sign_in.signed_in(workspace, sign_in.with_oidc(workspace, ENTRA, "AbC")).name == "cy"
    with pytest.raises(Refused):
        sign_in.with_oidc(workspace, "https://login.example.com/other/v2.0", "AbC", "cy@example.com")
    with pytest.raises(Conflict, match="bound to the account cy"):
        identities.bind(workspace, "root", "root", ENTRA, "AbC")


def test_replacing_or_unbinding_an_identity_ends_its_sign_ins(workspace):
    identities.bind(workspace, "root", "cy", ENTRA, "first")
    first = sign_in.with_oidc(workspace, ENTRA, "first")
    identities.bind(workspace, "root", "cy", ENTRA, "second")
    second = sign_in.with_oidc(workspace, ENTRA, "second")
    assert sign_in.signed_in(workspace, first) is None and sign_in.signed_in(workspace, second)
    identities.unbind(workspace, "root", "cy")
    assert sign_in.signed_in(workspace, second) is None and identities.bound_to(workspace, "root", "cy") is None


@pytest.mark.parametrize(("issuer", "subject"), [("entra", "AbC"), (ENTRA, ""), (ENTRA, "two words")])
def test_a_mistyped_identity_is_refused(workspace, issuer, subject):
    with pytest.raises(Refused, match="Copy it from"):
        identities.bind(workspace, "root", "cy", issuer, subject)
