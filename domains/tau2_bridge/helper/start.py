"""Starting the helper: `python -S start.py CLOCK`.

With `-S`, Python has not yet run any `sitecustomize.py`, which is where a domain may be registered. So the clock is
fixed, and the streams are set aside, before a line of any domain runs.
"""

import importlib
import os
import site
import sys
from datetime import datetime
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

PACKAGE = "goldsmith_tau2_helper"


def main() -> None:
    """Answer requests until Goldsmith closes the input."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    # This folder becomes a package and leaves the path, so that its modules hide none of a domain's.
    folder = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != folder]
    spec = ModuleSpec(PACKAGE, None, is_package=True)
    spec.submodule_search_locations = [folder]
    sys.modules[PACKAGE] = module_from_spec(spec)

    importlib.import_module(f"{PACKAGE}.repeatability").fix_clock(datetime.fromisoformat(sys.argv[1]))
    site.main()
    importlib.import_module(f"{PACKAGE}.serving").serve(requests, answers)


if __name__ == "__main__":
    main()
