"""Plain function views. Each starts with a look-up from `tracker.access`."""
