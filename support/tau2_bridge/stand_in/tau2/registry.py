"""The registry of domains and task sets."""


class Registry:
    def __init__(self):
        self.domains, self.task_sets = {}, {}

    def register_domain(self, factory, name):
        self.domains[name] = factory

    def register_tasks(self, loader, name):
        self.task_sets[name] = loader

    def get_domains(self):
        return list(self.domains)

    def get_task_sets(self):
        return list(self.task_sets)

    def get_env_constructor(self, name):
        return self.domains[name]

    def get_tasks_loader(self, name):
        return self.task_sets[name]


registry = Registry()
