"""Long work: the jobs, and the worker that does them."""
