"""Having a model read tasks blind, live or through batch files."""

from trials.reading.asking import ReadResult, read_task, reader_name
from trials.reading.running import read_tasks_with

__all__ = ["ReadResult", "read_task", "read_tasks_with", "reader_name"]
