"""Released names, kept for rubrics that import them from here."""

from cs42lib.rubric.function_parts import try_function
from cs42lib.rubric.parts import Part

__all__ = ["Part", "try_function"]
