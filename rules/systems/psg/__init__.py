"""PSG: a rolled Armor Class, kinds of damage reduction, and knockback."""
