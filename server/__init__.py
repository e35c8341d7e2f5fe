"""The embedded server that `serve` runs.

The command's own process runs beat and the worker for short tasks in threads, and supervises the
web processes and the `heavy` queue's processes. So no task competes with a page for the GIL.
"""
