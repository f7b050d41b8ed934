"""Playing a task with models: agents, the simulated customer, triage and metrics."""
