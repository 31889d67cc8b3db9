"""What opens over the table: forms, pickers and pages to read."""
