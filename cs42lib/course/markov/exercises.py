"""The exercises of Markov text, in the lesson's order. Those for input are defined here."""

from collections.abc import Collection

from cs42lib.checking.advice import screen_flaw
from cs42lib.checking.cases import Case
from cs42lib.checking.exercise import Exercise
from cs42lib.checking.mistakes import edited
from cs42lib.course.markov.training_exercises import BUILD_DICTIONARY, ENDS_SENTENCE, FIRST_WORDS
from cs42lib.course.markov.writing_exercises import GENERATE_SENTENCES, SPLIT_SENTENCES, WALK
from cs42lib.markov.answers import ask_for_texts, ask_number, read_file

FILES = {"cats.txt": "Cats nap.\nCats purr.\n", "dogs.txt": "Dogs visit the café.\n"}

READ_FILE = Exercise(
    read_file,
    [(name,) for name in FILES],
    [
        '`with open(name, encoding="utf-8") as file:` opens it, and closes it after the block.',
        "`file.read()` gives all of it as one string.",
    ],
    {
        "It gives only the first line. A file's read() gives all its text.": [
            lambda name: FILES[name].splitlines()[0]
        ],
    },
    shape=str,
    comparable=lambda call: call.got.split(),
    files=FILES,
)

ASK_NUMBER = Exercise(
    ask_number,
    [
        Case(("How many? ",), tuple(lines.split(",")))
        for lines in ["3", "two,2", "0,1", "-4,,2.5,12", "x,0,y,10"]
    ]
    + [Case(("What is k? ",), ("1",))],
    [
        "`input(question)` gives a string. `answer.isdecimal()` says if it is all digits.",
        "Ask once, and then ask again `while` the answer isn't all digits, or is 0.",
        "After the loop, return `int(answer)`.",
    ],
    {
        "It asks again only once. It needs a loop that asks until the answer is valid.": [
            edited(ask_number, "while not", "if not")
        ],
        "It takes 0 for an answer, but the number must be above 0.": [
            edited(ask_number, " or int(answer) == 0", "")
        ],
    },
    flaws={
        "It never shows the question that it was given.": (
            lambda call: call.args[0].strip() not in call.screen
        ),
    },
    lesson_only_flaws={"{}": screen_flaw},
)

ASK_FOR_TEXTS = Exercise(
    ask_for_texts,
    [
        Case((), ("1", "cats.txt")),
        Case((), ("2", "dogs.txt", "cats.txt")),
        Case((), ("3", "cats.txt", "dogs.txt", "cats.txt")),
    ],
    [
        "`ask_number` gets the count. Then loop that many times.",
        "In each pass, ask for a name with `input`, and append `read_file(name)` to a list.",
    ],
    {
        "It returns the files' names. It should return the text that is in each.": [
            edited(ask_for_texts, "read_file(name)", "name")
        ],
    },
    shape=Collection[str],
    comparable=lambda call: [text.split() for text in call.got],
    lesson_only_flaws={"{}": screen_flaw},
    files=FILES,
)

EXERCISES = [ENDS_SENTENCE, BUILD_DICTIONARY, FIRST_WORDS]
EXERCISES += [WALK, SPLIT_SENTENCES, GENERATE_SENTENCES, READ_FILE, ASK_NUMBER, ASK_FOR_TEXTS]

PROGRAM_HINTS = [
    "Ask in this order: the files, k, the number of sentences, and whether to go again.",
    "The dictionary and the starts are made once, before the loop.",
    'Set `again = "y"`, and loop `while again == "y"`. The last line in the loop sets `again`.',
]
