"""Running students' programs, in processes that are held to limits."""
