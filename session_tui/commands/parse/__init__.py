"""From the words of a line to a command."""
