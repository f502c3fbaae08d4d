"""The grammar of card text. `symbols` declares its rules, the other modules add phrasings, and `lines` is the top."""
