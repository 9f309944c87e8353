"""The owner's photos in, a box out; the box file; checks of its quality."""
