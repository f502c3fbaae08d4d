"""Carries out the effect tree through the same verbs as manual play."""
