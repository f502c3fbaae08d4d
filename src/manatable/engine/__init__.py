"""State, commands, prompts, dice, undo and views: what both games stand on."""
