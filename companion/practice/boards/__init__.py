"""Arranges each game's cards for its templates."""
