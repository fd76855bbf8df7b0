"""Contexts, weightings, measures, rankings and their evidence."""
