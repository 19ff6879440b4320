"""From the games in a file to stored games: plan, ask, find duplicates, apply."""
