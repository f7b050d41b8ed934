"""The editor under AppTest, on the task `chess`."""

from goldsmith.pages.parts.widgets.inputs import keyed
from review_queue import SOLO, TaskRef
from review_queue.tasks import drafts
from support.pages.app import checked, click, open_page, widget, words

REF = TaskRef("retail", "chess")
KEY = keyed("editing", SOLO, *REF)


class Editor:
    """AppTest forgets which tab is open, so this opens it again for each run."""

    def __init__(self, workspace, draft=None, tab="Prompt", panel="Checks"):
        if draft:
            drafts.save(workspace, SOLO, draft)
        self.workspace, self.tab = workspace, tab
        self.app = open_page("editor", {f"{KEY}:tab": tab, f"{KEY}:panel": panel}, domain="retail", id="chess")

    @property
    def ready(self):
        self.app.session_state[f"{KEY}:tab"] = self.tab
        return self.app

    @property
    def stored(self):
        return drafts.load(self.workspace, REF).task

    def click(self, label):
        click(self.ready, label)
        return self

    def write(self, label, text):
        checked(widget([*self.ready.text_area, *self.app.text_input], label).input(text).run())
        return self

    def __contains__(self, text):
        return text in words(self.app)
