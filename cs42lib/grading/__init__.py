"""The commands `cs42 homework`, `grade`, `mark` and `export`, each in a module of its own."""
