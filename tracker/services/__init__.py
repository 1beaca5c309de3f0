"""Each service does one thing that a user asked for, in one transaction, and then announces it."""
