"""Observations over time in; moves, fouls and questions out."""
