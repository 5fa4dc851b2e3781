"""The exercises, the rubric and the starter files."""
