"""Kalys: Damage Resistance, Injury Reduction and Breakaway, spot by spot."""
