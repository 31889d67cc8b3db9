"""What every layer uses: text, names, refusals and limits."""
