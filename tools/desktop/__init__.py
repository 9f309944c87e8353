"""What PyInstaller needs to build the double-click app. See docs/programmers/building.md."""
