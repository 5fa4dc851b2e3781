"""The commands `cs42 homework`, `grade` and `export`, each in a module of its own."""
