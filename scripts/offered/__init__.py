"""Finds out what a tarstuff program offers to other programs, as sets of short lines."""
