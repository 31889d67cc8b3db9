"""Limits that the app and the SSH host both keep to."""

LARGEST_WINDOW = (500, 200)
"""Columns and rows. A larger window shows the app at this size."""
