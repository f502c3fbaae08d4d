"""The rulesets. The two games never import each other."""
