"""The pages of Yakatabune."""
