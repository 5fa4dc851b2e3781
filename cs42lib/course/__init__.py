"""The catalogue, and each problem's exercises, rubric and starter files."""
