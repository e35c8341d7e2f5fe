"""What `serve` runs.

The command's own process runs beat and the worker for short tasks, in threads, and looks after
the web processes and the `heavy` queue's processes. So no task competes with a page for the GIL.
"""
