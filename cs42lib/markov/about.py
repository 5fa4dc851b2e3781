"""What this problem offers."""

from cs42lib.common.problem import Problem
from cs42lib.markov.samples import sample_text

PROBLEM = Problem(
    name="markov",
    title="Markov text",
    command="generate sentences in the style of your text files",
    lesson="02-markov",
    homework="hw7pr2.py",
    self_test=lambda: f"{len(sample_text('Lincoln').split()):,} words of Lincoln",
)
