"""[NoR]RPG: one module per rulebook section."""
