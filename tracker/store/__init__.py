"""Rows to and from the rules' state. The only writer of game rows."""
