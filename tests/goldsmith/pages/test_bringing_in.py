"""Uploads that start a domain, and τ² tasks with their database."""

import json

from domains.kit import load_domain
from review_queue.domains import catalog, domain_drafts
from review_queue.tasks import search
from support.domains import storage
from support.pages.app import checked, choose, click, open_page, widget, words


def upload(app, label, name, content):
    return checked(widget(app.file_uploader, label).upload(name, content).run())


def new_domain_page():
    app = open_page("new-domain")
    widget(app.text_input, "Name").set_value("Club")
    return upload(app, "Policy", "policy.txt", b"Be kind to each member.")


def test_a_wrong_guess_that_stops_the_reading_is_corrected_by_name(workspace):
    app = upload(new_domain_page(), "Tables", "members.csv", b"Team,Badge,Seat\nred,b1,12\nred,b2,14\nblue,b3,12b\n")
    assert "members.csv" in words(app)
    assert widget(app.button, "Start the draft").disabled
    widget(app.text_input, "Table").set_value("Members")
    for column, correction in (("Seat", "It holds text"), ("Badge", "It holds the ids")):
        checked(widget(app.text_input, "Column").set_value(column).run())
        click(app, correction)
    click(app, "Start the draft")
    members = domain_drafts.open_draft(workspace, "club").domain.start.data()["members"]
    assert {id: member["seat"] for id, member in members.items()} == {"b1": "12", "b2": "14", "b3": "12b"}


def test_a_corrected_file_takes_the_place_of_the_faulty_one(workspace):
    app = new_domain_page()
    widget(app.file_uploader, "Tables").upload("members.csv", b"id,fine\nm1,2\nTotal,2\n")
    upload(app, "Tables", "members.csv", b"id,fine\nm1,2\n")
    assert "only the last to be uploaded is read" in words(app)
    assert not widget(app.button, "Start the draft").disabled


def test_a_table_is_renamed_given_its_owners_replaced_and_removed(workspace):
    app = new_domain_page()
    for name, content in storage.UPLOADS:
        widget(app.file_uploader, "Tables").upload(name, content)
    checked(widget(checked(app.run()).text_input, "Table's name").set_value("Invoices").run())
    click(app, "Start the draft")
    assert domain_drafts.open_draft(workspace, "club").domain.settings.tables["invoices"].owner == "customer_no"
    name, content = storage.UPLOADS[-1]
    app = upload(open_page("domain-draft", domain="club", view="Data"), "Tables", name, content + b"\n1,R-1,5")
    assert "invoices: 17 records, in place of 16. 1 new record (1)." in words(app)
    choose(click(app, "Take these tables"), "Table to remove", "invoices")
    assert "This takes 17 records, the tool get_invoice and the tool list_invoices out" in words(app)
    click(app, "Remove the table")
    assert list(domain_drafts.open_draft(workspace, "club").domain.start.data()) == ["customers", "units", "rentals"]


def test_the_chosen_encoding_is_used(workspace):
    app = upload(new_domain_page(), "Tables", "members.csv", "id;name\nm1;Işık\nm2;Doğan\n".encode("cp1254"))
    click(choose(app, "Encoding", "Turkish"), "Start the draft")
    assert domain_drafts.open_draft(workspace, "club").domain.start.record("members", "m1")["name"] == "Işık"


def test_tau2_tasks_are_imported_with_their_database(workspace):
    told = {"domain": "retail", "reason_for_call": "Ask about an order.", "task_instructions": "Be brief."}
    tasks = [{"id": "0", "user_scenario": {"instructions": told}, "evaluation_criteria": {"actions": []}}]
    app = upload(open_page("import-export"), "A spreadsheet", "tasks.json", json.dumps(tasks).encode())
    assert "tau2-retail has no data of its own" in words(app)
    upload(app, "The db.json", "db.json", load_domain("retail").data_path.read_bytes())
    assert "tau2-retail" not in catalog.names(workspace)
    click(click(app, "Use this database"), "Import 1 task")
    assert [task.domain for task in search.find(workspace).items] == ["tau2-retail"]
