"""Turning a policy's file into text, whichever program saved it."""

from pathlib import Path

from basics.errors import InputError
from basics.text_files import MB, decode, read_bytes, unfenced

MAX_POLICY_BYTES = MB
"""This limits the policy's text."""
MAX_DOCUMENT_BYTES = 32 * MB
"""A Word or PDF file may be larger, since it holds fonts and pictures too."""
_OLDER_WORD_PROCESSORS = (b"{\\rtf", b"\xd0\xcf\x11\xe0")
_WEB_PAGES = ("<!doctype html", "<html")


def policy_text(file: Path, content: bytes | None = None) -> str:
    """Return the text of a policy. From Word and PDF it is Markdown, with one paragraph a line.

    For an upload, `content` holds the bytes, and `file` only names it in messages.
    """
    content = read_bytes(file if content is None else content, file, MAX_DOCUMENT_BYTES)
    if content.startswith(_OLDER_WORD_PROCESSORS):
        problem = "This file is in an older word processor's format, or has a password."
        raise InputError(problem, "Save it as .docx with no password, or as plain text.", file)
    if content.startswith(b"%PDF"):
        from authoring.policies.pdf_files import pdf_as_markdown

        text = pdf_as_markdown(content, file)
    elif content.startswith(b"PK\x03\x04"):
        from authoring.policies.word_files import word_as_markdown

        text = word_as_markdown(content, file)
    else:
        text = unfenced(decode(read_bytes(content, file, MAX_POLICY_BYTES), file))
        if text.lstrip().lower().startswith(_WEB_PAGES):
            raise InputError("This file is a web page.", "Print it to a PDF, or save it as .docx or plain text.", file)
    if len(text) > MAX_POLICY_BYTES:
        problem = f"The policy has more than {MAX_POLICY_BYTES // MB} MB of text, the limit."
        raise InputError(problem, "Keep only what the agent must follow.", file)
    return text
