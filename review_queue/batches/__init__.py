"""Generated tasks in the workspace: generating a batch, reviewing it by sample, and sorting it by difficulty."""
