"""The verbs, in a module for each feature."""
