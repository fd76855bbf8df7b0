"""Scores against a tagged corpus."""
