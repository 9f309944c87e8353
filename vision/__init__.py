"""A picture and a box in, an observation out. Knows no rule, screen or database."""
