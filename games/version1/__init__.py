"""Reads events and `.match` files of version 1.

Such a record holds a card's text but not its program, and the players applied whatever that
version's grammars could not read. Only those grammars can say what a card did, so they are kept
here, frozen, with their own copies of any helper that might change. Nothing else may use them.
"""
