"""The command language: lines are parsed into commands, which run and make entries."""
