"""Teaching the app a box: its photos, its labels and its lake, one step at a time."""
