"""Reading a student's notebook, without running it."""
