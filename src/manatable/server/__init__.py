"""HTTP, WebSocket and seats."""
