"""The read-only screen for looking back."""
