"""HTTP routes, one module a topic. See `manatable.server.api`."""
