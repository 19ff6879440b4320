"""What runs around Flask: uvicorn, the gate, live streams, and HTTPS at home."""
