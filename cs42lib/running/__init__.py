"""Running a student's code within limits. The apps and the course tools both use this."""
