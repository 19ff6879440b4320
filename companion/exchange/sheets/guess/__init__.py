"""Guessing each column’s role from its heading and its values."""
