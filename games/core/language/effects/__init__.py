"""Compiles each kind of effect to a step: a function that gathers its answers, and then acts."""
