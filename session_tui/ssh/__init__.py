"""The SSH host: it lets the invited in, and gives each the app on a terminal of its own."""
