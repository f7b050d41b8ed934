"""The starter tasks by id, with their domains, each loaded once."""

from functools import cache

from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from domains.kit import load_domain

domain_named = cache(load_domain)


@cache
def starters(name):
    return {task.id: task for task in read_expanded(STARTER_FOLDER / name).tasks}
