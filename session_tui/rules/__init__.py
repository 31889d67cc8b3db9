"""The games themselves: pure, and knowing nothing of campaigns, files or screens."""
