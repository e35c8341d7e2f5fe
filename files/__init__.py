"""Readers for files as people save them: any common encoding, line end or separator."""
