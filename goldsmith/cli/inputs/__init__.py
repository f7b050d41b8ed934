"""From a command's arguments to tasks, domains, results, packs and workspaces."""
