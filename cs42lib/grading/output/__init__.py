"""What is made from the marks: reports, pages, the marking app, and files for a course site."""
