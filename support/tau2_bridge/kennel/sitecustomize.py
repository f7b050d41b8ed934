"""Registers the kennel in any Python that has this folder on its PYTHONPATH."""

import kennel_domain
from tau2.registry import registry

registry.register_domain(kennel_domain.get_environment, "kennel")
registry.register_tasks(kennel_domain.get_tasks, "kennel")
