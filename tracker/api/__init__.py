"""The REST API, over the same services and projections as the screens."""
