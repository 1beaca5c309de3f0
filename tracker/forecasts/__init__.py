"""Odds and forecasts for the GM. They read the game and never change it."""
