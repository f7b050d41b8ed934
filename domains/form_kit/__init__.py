"""Tools, rules and choices that are data: what the forms in the browser save, and how it runs.

`definitions` is the file's format. Its conditions are formulas in CEL, which `parsing` reads into trees, `evaluation`
works out and `wording` says in English. `tools`, `rules` and `choices` turn definitions into the kit's own objects, so
nothing else in Goldsmith needs to know how a tool was made.
"""

from domains.form_kit.definitions import Definition, FactForm, Forms, LabelForm, RuleForm, ToolForm
from domains.form_kit.loading import all_forms, forms_of, forms_text, with_forms
from domains.form_kit.rules import definition_of, figures_of
from domains.form_kit.sentences import rule_sentence, tool_sentences

__all__ = [
    "Definition",
    "FactForm",
    "Forms",
    "LabelForm",
    "RuleForm",
    "ToolForm",
    "all_forms",
    "definition_of",
    "figures_of",
    "forms_of",
    "forms_text",
    "rule_sentence",
    "tool_sentences",
    "with_forms",
]
