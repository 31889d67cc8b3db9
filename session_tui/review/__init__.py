"""Looking back: search, statistics, races and sessions, all from the log that a seat may see."""
