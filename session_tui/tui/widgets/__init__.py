"""The parts that screens, panes and dialogs are built from."""
