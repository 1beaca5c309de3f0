"""Hand of Fate: an open-ended d100, hit locations, and armor with hit points of its own."""
