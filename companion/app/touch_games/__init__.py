"""What the screens of True Identity and Yakatabune share: both are played by touch alone."""
