"""What all editions share: the Imperial calendar, worlds and UPPs."""
