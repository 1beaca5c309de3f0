"""Resolution for every rule system: pure functions over immutable values. Start at `engine.resolve`."""
