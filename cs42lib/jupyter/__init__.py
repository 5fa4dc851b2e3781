"""The commands that start a server: `cs42 lab`, `present` and `mark`."""
