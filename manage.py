#!/usr/bin/env python3
"""Mythhall's one entry point. It needs nothing but Python: see `hall/bootstrap.py`."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036  (the message is for older Pythons)
        sys.exit("Mythhall needs Python 3.11 or newer. This is " + sys.version.split()[0] + ".")

    from hall.bootstrap import enter_environment
    from hall.cli import main

    enter_environment()
    main()
