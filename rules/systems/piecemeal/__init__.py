"""Piecemeal: a d10 for where a blow lands, and armor put together from materials and items."""
