"""Released names, kept for rubrics that import them from here."""

from cs42lib.exercises.function_parts import try_function
from cs42lib.exercises.rubric import Part

__all__ = ["Part", "try_function"]
