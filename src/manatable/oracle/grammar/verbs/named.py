"""Cards that text calls by name."""

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import detail
from manatable.oracle.parser.symbols import card_name

detail.add("named _", card_name, lambda name: t.Filter(named=name))
