"""The calibration wizard: from a few photos and taps to a box on the shelf."""
