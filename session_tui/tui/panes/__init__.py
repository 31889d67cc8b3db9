"""The panes, each drawn as lines of text."""
