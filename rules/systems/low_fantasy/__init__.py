"""Low Fantasy: a d20 against Armor Class, shields that break, and special metals."""
