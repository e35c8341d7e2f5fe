"""Mythrel: creatures, spells and equipment, for two players."""
