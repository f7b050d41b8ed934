"""`python -m goldsmith`."""

import os
import sys

from goldsmith.cli import main

if __name__ == "__main__":
    # -m puts the current folder first on the path, where worker processes would find a user's `domains` before ours.
    sys.path.sort(key=lambda entry: entry == os.getcwd())
    main()
