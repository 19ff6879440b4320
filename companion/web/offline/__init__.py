"""The server's side of practice with no server: the engine's files, and the moves that come back."""
