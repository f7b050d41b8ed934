"""The forms in which a specialist builds a tool or a rule from pickers.

Each takes the domain and the present definition, and returns the edited one, or None while that can't be saved. None of
them stores anything.
"""

from goldsmith.pages.parts.forms.read_back import reading_back_in
from goldsmith.pages.parts.forms.rule import rule_form
from goldsmith.pages.parts.forms.small_forms import fact_form, label_form, standard_tools_form
from goldsmith.pages.parts.forms.tool import tool_form

__all__ = ["fact_form", "label_form", "reading_back_in", "rule_form", "standard_tools_form", "tool_form"]
