"""A practice game as a pure session: taps in, boards out. The server and the phone both run it.

Start at `session.py`. Nothing here may import Flask, SQLAlchemy or Babel, and its names are not public.
"""
