"""Games and their logs of entries: writing them, and finding them again."""
