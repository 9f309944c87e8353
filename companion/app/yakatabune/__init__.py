"""The screens of Yakatabune."""
