#!/usr/bin/env python3
"""Mythhall's one entry point."""

from config.cli import main

if __name__ == "__main__":
    main()
