"""`cs42 grade`. Each homework file has its rubric in the module of its name."""
