"""Long work that a request starts and does not wait for."""
