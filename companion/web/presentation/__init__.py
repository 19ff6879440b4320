"""Turning data into what a person reads: languages, dates, charts, errors and static files."""
