"""What the checks for Windows need besides the program."""
