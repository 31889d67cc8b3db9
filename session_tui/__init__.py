"""A terminal tracker for a Traveller referee."""
