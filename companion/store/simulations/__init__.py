"""Simulations that were started from the web."""
