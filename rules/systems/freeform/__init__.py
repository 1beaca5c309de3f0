"""Freeform: hit locations for any other game, in the GM's own dice and numbers."""
