"""Everything stored: accounts, revisions, stages, feedback, jobs and releases."""
