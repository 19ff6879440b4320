"""A guided first hand of each game: a stacked deal, played on the real board, one idea at a time."""
