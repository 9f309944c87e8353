"""What buildozer needs besides `buildozer.spec`."""
