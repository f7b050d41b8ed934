from domains.kit.policy import parse_policy

TEXT = """# Shop

## Returns
- [return.window] Within 30 days,
  counted from delivery:
  - sale items too.
- Not a clause, nor is [this.one].
1. [return.box] In its box.

[x] A ticked box is no clause, nor is a [link](https://example.com).
"""


def test_a_clause_has_its_id_text_section_and_line():
    clauses = parse_policy(TEXT).clauses
    assert [(c.id, c.section, c.line) for c in clauses.values()] == [
        ("return.window", "Returns", 4),
        ("return.box", "Returns", 8),
    ]
    assert clauses["return.window"].text == "Within 30 days,\n  counted from delivery:\n  - sale items too."


def test_windows_line_ends_read_the_same():
    assert parse_policy(TEXT.replace("\n", "\r\n")).clauses == parse_policy(TEXT).clauses


def test_an_extension_replaces_the_whole_of_a_clause():
    policy = parse_policy(TEXT).extended_by(parse_policy("- [return.window] Within a week."))
    assert policy.clauses["return.window"].text == "Within a week."
    assert "sale items" not in policy.text and "In its box" in policy.text
