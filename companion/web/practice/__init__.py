"""Joins practice sessions to the database, to phones and to the process in which bots think."""
