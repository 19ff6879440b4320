"""JSON routes and event streams, for the table's script and for other programs."""
