"""The app. Keys and forms compose command lines, and never touch the state themselves."""
