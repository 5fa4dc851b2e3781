"""The rubric of the Markov program. The handout fixes its questions' order, but no wording."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from cs42lib.common.errors import counted
from cs42lib.exercises.console_driver import (
    NO,
    YES,
    ConsoleDriver,
    ScriptedRun,
    by_talking,
    main_trick,
)
from cs42lib.exercises.markov import exercises as markov
from cs42lib.exercises.markov.exercises import DEAD_END, ENDLESS, EXERCISES, LOPSIDED, OTHER
from cs42lib.exercises.part_result import NEVER_STOPS, PartFailed, PartResult, any_of, passes
from cs42lib.exercises.rubric import Part
from cs42lib.exercises.submission import Submission
from cs42lib.markov.answers import ends_sentence
from cs42lib.running.values import short_repr

ILLEGAL, ANYWHERE, MISCOUNT = "illegal step", "starts anywhere", "wrong number of sentences"
LEFT_OUT, SILENT = "a follower is never chosen", "writes no sentence"
FORK = " ".join(["Shy yaks juggle damp ripe figs. Shy yaks nibble damp ripe mangoes."] * 2)
LONG_KEYS = "Does each key have exactly k words?"
RARE_STEPS = [  # a text and k, words that should often come, and what to ask if they never do
    (FORK.replace("damp ", ""), 1, "juggle ripe mangoes.", LONG_KEYS),
    (FORK, 2, "juggle damp ripe mangoes.", LONG_KEYS),
    ("Yaks hum. Emus sneeze. Yaks sneeze.", 1, "Yaks sneeze.", "Is the text's last word left out?"),
]


class Markov(ConsoleDriver):
    """The program, which is given its texts in files."""

    TOPICS = {  # noqa: RUF012
        "files": r"(how many|number of).*(file|text|doc)|^(training )?files$",
        "name": r"name|path|file(?!s)",
        "k": r"\bk\b|order",
        "n": r"sentences|^how many$",
    }
    LATER = r"again|more|another"
    line_break = "\n"  # what follows each sentence in a file

    def probe(self) -> bool:
        return any(map(ends_sentence, self.generate([ENDLESS], 2, 5)))

    def ask(
        self, texts: list[str], k: int, n: int, then: Iterable[object] = (), between: str = ""
    ) -> ScriptedRun:
        """Ask for n sentences. With `between`, the files are all named on one line."""
        files = [f"text{number}.txt" for number in range(len(texts))]
        end = self.line_break.strip(" ")
        for file, text in zip(files, texts, strict=True):
            for name in (file, f"{file}.txt"):  # it may add that ending itself
                Path(name).write_text(saved(text, self.line_break) + end, encoding="utf-8")
        names = [("name", name) for name in ([between.join(files)] if between else files)]
        return self.talk([("files", len(files)), *names, ("k", k), ("n", n)], then)

    def generate(self, texts: list[str], k: int, n: int, between: str = "") -> list[str]:
        """Ask for n sentences, and return their words."""
        run = self.ask(texts, k, n, (), between)
        said = "".join(run.outputs[len(run.expected) :]).splitlines(keepends=True)
        if not (words := words_in(said, texts)):
            printed = short_repr(run.outputs[-1].strip())
            note = f"{story(texts, k)} it wrote no sentence. It printed {printed}"
            raise run.fault(note, SILENT)
        # A line in which no sentence ends may be a remark, such as on the words to start from.
        fewer = words_in(
            [line for line in said if any(map(ends_sentence, words_in([line], texts)))], texts
        )
        if 0 < len(fewer) < len(words) and not is_legal(words, texts, k):
            return fewer if is_legal(fewer, texts, k) else words
        return words


def is_legal(words: list[str], texts: list[str], k: int) -> bool:
    return markov.legal_words(words, *markov.training(texts, k)) == len(words)


def saved(text: str, line_break: str = "\n") -> str:
    """The text as its file has it."""
    return re.sub(r"(?<=[.!?]) ", line_break, text)


def story(texts: list[str], k: int) -> str:
    return f"With k = {k} and the text {' and '.join(short_repr(saved(text)) for text in texts)},"


def words_in(said: list[str], texts: list[str]) -> list[str]:
    """The training texts' words among what was printed, apart from debugging lines."""
    known = {word.lower(): word for word in re.findall("[A-Za-z]+", " ".join(texts))}
    lines = [line for line in "".join(said).splitlines() if not re.search("(?i)debug|[{}]", line)]
    words = re.findall("([a-z]+)([.!?]?)", " ".join(lines).lower())
    return [known[word] + stop for word, stop in words if word in known]


def legal_walk(program: Markov, texts: list[str], k: int, n: int, between: str = "") -> list[str]:
    """Ask for n sentences, and return their words if each step is legal."""
    words = program.generate(texts, k, n, between)
    dictionary, starts = markov.training(texts, k)
    if (legal := markov.legal_words(words, dictionary, starts)) < len(words):
        step = " ".join(words[max(0, legal - k) : legal + 1])
        note = f"{story(texts, k)} it wrote {step!r}, but {words[legal]!r} can't come there."
        if markov.legal_words(words, dictionary, list(dictionary)) == len(words):
            note += " Its steps are legal, but it should start with a text's first k words."
            raise program.last_run.fault(note, ANYWHERE, clue=words[legal], credit=0.5)
        raise program.last_run.fault(note, ILLEGAL, clue=step)
    return words


def legal_steps(program: Markov) -> None:
    for k in (1, 2, 3):
        legal_walk(program, [ENDLESS], k, 20)


def right_number(program: Markov, text: str = ENDLESS, counts: Iterable[int] = (1, 4, 15)) -> None:
    for n in counts:
        if (ends := sum(map(ends_sentence, program.generate([text], 2, n)))) != n:
            note = f"Asked for {counted(n, 'sentence')} from {short_repr(saved(text))},"
            raise program.last_run.fault(f"{note} it wrote {ends}.", MISCOUNT)


def many_words(program: Markov, text: str, k: int, n: int) -> list[str]:
    """About n sentences, from several runs if it writes too few to tell by."""
    words = []
    for _ in range(100):
        words += program.generate([text], k, n)
        if sum(map(ends_sentence, words)) >= 0.75 * n:
            break
    return words


def weighted(program: Markov) -> None:
    words = many_words(program, LOPSIDED, 1, 200)
    chosen = [word for last, word in pairwise(words) if last == "Yaks"] or words
    hums, sneezes = (sum(word.startswith(verb) for word in chosen) for verb in ("hum", "sneeze"))
    if not markov.is_weighted(["hum."] * hums + ["sneeze."] * sneezes):
        even = abs(hums - sneezes) < 0.2 * (hums + sneezes)
        note = markov.UNWEIGHTED + " Are the followers kept without repeats?" * even
        note += f"\nFrom {short_repr(saved(LOPSIDED))} it chose 'hum.' {hums} times,"
        raise program.last_run.fault(f"{note} and 'sneeze.' {sneezes}.", "unweighted choice")
    unless_charged(partial(every_follower, program), partial(legal_steps, program))


def every_follower(program: Markov) -> None:
    """Legal steps aren't enough: too large a k, or a word left out, only takes choices away."""
    for text, k, wanted, question in RARE_STEPS:
        words = many_words(program, text, k, 80)
        if wanted not in " ".join(words):
            note = f"{story([text], k)} it should often write {wanted!r}, but it never did in"
            note += f" {sum(map(ends_sentence, words))} sentences. {question}"
            raise program.last_run.fault(note, LEFT_OUT, credit=0.5)


def unless_charged(trial: Callable[[], object], own_part: Callable[[], object]) -> None:
    """Raise the trial's fault, unless the program fails an earlier part for the like."""
    try:
        trial()
    except PartFailed as fault:
        if fault.result.mistake not in (ILLEGAL, ANYWHERE, MISCOUNT, LEFT_OUT) or passes(own_part):
            raise


def several_files(program: Markov) -> None:
    texts = [ENDLESS, OTHER]

    def starts_with_both(between: str) -> None:
        firsts = set()
        for _ in range(25):
            firsts.add(program.generate(texts, 2, 12, between)[0].rstrip(".!?") in OTHER)
            if len(firsts) > 1:
                walk = partial(legal_walk, program, texts, 2, 12, between)
                unless_charged(walk, partial(legal_steps, program))
                return kept_apart(program, between)
        note = "In 25 runs on two files, it always started with the same text's words."
        note += " Are both in the dictionary, and is the start chosen at random?"
        raise program.last_run.fault(note, "one text's start")

    any_of(partial(starts_with_both, between) for between in ("", " ", ","))


def kept_apart(program: Markov, between: str) -> None:
    """A text's last words lead to a new start, which isn't always that of the next text."""
    texts, words = ["Plump yaks hum. Plump yaks nibble figs", "Sly newts tickle otters."], []
    with suppress(PartFailed):  # dead ends have a part of their own
        words = program.generate(texts, 2, 100, between)
    after = [word for last, word in pairwise(words) if last == "figs"]
    if len(after) >= 20 and set(after) == {"Sly"}:
        note = f"{story(texts, 2)} it wrote 'Sly' after 'figs' all {len(after)} times, though"
        note += " nothing follows 'figs' in its file. Are the files joined into one text?"
        raise program.last_run.fault(note, "joins the files", clue="figs Sly", credit=0.75)


def dead_ends(program: Markov) -> None:
    count = partial(right_number, program, DEAD_END, [2] * 12)
    unless_charged(count, partial(right_number, program))
    walk = partial(legal_walk, program, [DEAD_END], 2, 12)
    unless_charged(walk, partial(legal_steps, program))


def gives_up(program: Markov) -> None:
    program.generate([ENDLESS], 1, 1)
    # Giving up by an exception is fair, but trying for ever isn't.
    if (
        not passes(partial(program.ask, ["Yaks hum and hum not"], 1, 1))
        and not program.last_run.ended
    ):
        note = "Given a text in which no sentence ends, it never gives up."
        raise PartFailed(
            replace(program.last_run.crash().result, note=note, mistake="never gives up")
        )


def again(program: Markov) -> None:
    def goes_on(yes: str) -> None:
        begun: list[int] = []

        def replies() -> Iterator[object]:
            run = program.last_run
            for _ in range(2):
                begun.append(len(run.outputs))
                yield yes
                for step in range(4):  # it may ask for the number of sentences, or for everything
                    if not words_in(run.outputs[begun[-1] :], [ENDLESS]):
                        topic = program.topic_of(run.printed[-1])
                        yield "text0.txt" if topic == "name" or (step == 1 and not topic) else 1

        run = program.ask([ENDLESS], 2, 1, replies())
        if len(begun) < 2 or not words_in(run.outputs[begun[-1] :], [ENDLESS]):
            note = f"It should ask whether to generate again, and do so after {yes!r}."
            raise run.fault(note, "doesn't generate again")

    def stops(no: str) -> None:
        run = program.ask([ENDLESS], 2, 1, [no])
        if not run.ended or words_in(run.outputs[5:], [ENDLESS]):
            raise run.fault(f"It should end after {no!r}.", "doesn't end")

    program.generate([ENDLESS], 2, 1)
    any_of(partial(goes_on, yes) for yes in YES)
    any_of(partial(stops, no) for no in NO)


def second_batch(program: Markov) -> PartResult | None:
    """It is new, and if the program asks how long it should be, it is that long."""

    def replies() -> Iterator[object]:
        yield "y"
        run = program.last_run
        if program.topic_of(run.printed[-1]) == "n" and not words_in(run.outputs[5:], [ENDLESS]):
            yield 15

    if not passes(partial(program.ask, [ENDLESS], 2, 12, replies())):
        return None  # it wants another word than y, which `again` has found
    run = program.last_run
    first, second = (words_in(said, [ENDLESS]) for said in (run.outputs[4:5], run.outputs[5:]))
    if first and second[: len(first)] == first:
        raise run.fault("After 'y' it prints the same sentences again.", "same sentences")
    if second and run.typed[-1] == "15" and (ends := sum(map(ends_sentence, second))) != 15:
        raise run.fault(f"Asked the second time for 15 sentences, it wrote {ends}.", MISCOUNT)
    if second and run.typed[-1] == "y":
        return PartResult(1, "After 'y' it could ask again how many sentences are wanted.")
    return None


def on_any_lines(trial: Callable[[Markov], None], program: Markov) -> PartResult:
    """A fault that only line breaks bring out is named as such, and charged once."""
    try:
        trial(program)
    except PartFailed as fault:
        program.seed, program.line_break, result = 0, " ", fault.result
        if result.undecided or result.mistake == NEVER_STOPS or not passes(partial(trial, program)):
            raise
        if program.submission.cached(on_any_lines, lambda: trial) is not trial:
            return PartResult(
                1, "It was marked on texts of one line, as line breaks have been charged."
            )
        note = f"{result.note}\nIt passes if each text is on one line."
        note += " Does it read every line, and split words at line breaks too?"
        return replace(result, credit=0.5, note=note, mistake="line breaks", crash="")
    finally:
        program.line_break = "\n"
    return PartResult()


def talk(trial: Callable[[Markov], None], step: str = "") -> Callable[[Submission], PartResult]:
    return by_talking(Markov, EXERCISES, partial(on_any_lines, trial), step)


PARTS = [
    Part("The main trick", 2, by_talking(Markov, EXERCISES, main_trick)),
    Part("Each step is legal", 10, talk(legal_steps, "build_dictionary")),
    Part(
        "The number of sentences",
        4,
        talk(right_number, "generate_sentences"),
        needs=["Each step is legal"],
    ),
    Part("Weighted choice", 4, talk(weighted, "generate_sentences"), needs=["Each step is legal"]),
    Part("Several files", 4, talk(several_files, "build_dictionary"), needs=["Each step is legal"]),
    Part("Dead ends", 3, talk(dead_ends, "generate_sentences"), needs=["Each step is legal"]),
    Part("A limit on tries", 1, talk(gives_up), needs=["Each step is legal"]),
    Part("Generating again", 2, talk(again), needs=["Each step is legal"]),
]
LESSON_PARTS = [Part("The second time", 0, by_talking(Markov, EXERCISES, second_batch))]
