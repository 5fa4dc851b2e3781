"""Reading a class's download: its archives, its students, and which of their files to mark."""
