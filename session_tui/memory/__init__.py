"""What the log remembers, gathered for a question: a ledger, a sheet, a search or a recap."""
