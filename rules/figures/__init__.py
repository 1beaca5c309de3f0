"""Drawings of bodies, as SVG paths in TOML."""
