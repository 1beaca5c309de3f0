"""Files in and out: archives, logs, rosters and other tools' stat blocks."""
