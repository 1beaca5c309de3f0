"""Looking ahead: attacks and whole fights, played over and over through the engine."""
