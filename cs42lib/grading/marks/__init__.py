"""The marks folder: what it stores, what a download adds to it, and the final marks."""
