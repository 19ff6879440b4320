"""Bounds on what is stored, each well above real use."""

NAME_LENGTH = 40
ENTRIES_PER_GAME = 10_000
PLAYERS_PER_GROUP = 1_000
