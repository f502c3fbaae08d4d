"""More ways to word continuous effects: new forms, copies, durations and the shapes of static abilities."""

from manatable.oracle.grammar.lasting import copies, durations, forms, shapes

PHRASINGS = (copies, durations, forms, shapes)
