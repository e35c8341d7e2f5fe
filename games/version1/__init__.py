"""Reads what version 1 of the events and of the `.match` file hold.

Such a record carries a card's text and not its program, and the players applied whatever the
grammars of that time could not read. So those grammars are kept here, frozen: they alone can say
what a card did. Nothing else may use them.
"""
