"""What the coach says about each game: news, tips, hints and the moments that mattered."""
