"""SPARKS for bots and for the simulator."""
