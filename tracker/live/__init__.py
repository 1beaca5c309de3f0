"""Live screens: draw what an audience sees, and stream only what differs from the last drawing."""
