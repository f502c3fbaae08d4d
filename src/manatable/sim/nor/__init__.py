"""[NoR]RPG for bots and for the simulator."""
