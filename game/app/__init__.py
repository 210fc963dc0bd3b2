"""Every decision of the page, in plain Python: commands in, events out."""
