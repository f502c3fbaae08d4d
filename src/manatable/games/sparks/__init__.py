"""SPARKS: one module per rulebook section."""
