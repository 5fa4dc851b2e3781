"""The rubric of the Markov program. The handout fixes its questions' order, but no wording."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from cs42lib.checking.findings import Finding, Kind
from cs42lib.common.errors import counted
from cs42lib.course.markov import walks
from cs42lib.course.markov.driver import (
    NAME,
    SENTENCES,
    MarkovDriver,
    count_sentences,
    describe_input,
    words_in,
)
from cs42lib.course.markov.exercises import BUILD_DICTIONARY, GENERATE_SENTENCES
from cs42lib.course.markov.walks import DEAD_END, ENDLESS, LOPSIDED, OTHER
from cs42lib.rubric.console_driver import (
    conversation_check,
    main_trick,
    require_end_after,
    yes_and_no,
)
from cs42lib.rubric.parts import Check, Part, PartFailed, any_of, findings_of, passes
from cs42lib.rubric.program_run import prompt_key

FORK = " ".join(["Shy yaks juggle damp ripe figs. Shy yaks nibble damp ripe mangoes."] * 2)
LONG_KEYS = "Each choice should depend on exactly the last k words."
LIKELY_STEPS = [  # a text and k, words that should often come, and the advice if they never do
    (FORK.replace("damp ", ""), 1, "juggle ripe mangoes.", LONG_KEYS),
    (FORK, 2, "juggle damp ripe mangoes.", LONG_KEYS),
    ("Yaks hum. Emus sneeze. Yaks sneeze.", 1, "Yaks sneeze.", "The text's last word counts too."),
]
FIRST_BATCH, SECOND_BATCH = 4, 5  # how many answers come before each batch of sentences
Trial = Callable[[MarkovDriver], None]


def legal_walk(driver: MarkovDriver, texts: list[str], k: int, separator: str = "") -> list[str]:
    """Ask for sentences, and return their words if each step is legal, wherever they start."""
    words, dictionary = driver.generate(texts, k, 20, separator), walks.training(texts, k)[0]
    if (legal := walks.count_legal_words(words, dictionary, list(dictionary))) < len(words):
        step = " ".join(words[max(0, legal - k) : legal + 1])
        note = (
            f"{describe_input(texts, k)} it wrote {step!r}, but {words[legal]!r} can't come there."
        )
        note += " Each word should follow the k before it somewhere in the text."
        raise driver.last_run.fault(note, clue=step)
    return words


def legal_steps(driver: MarkovDriver) -> None:
    """It starts with the text's first k words, and each later word follows the k before it."""
    runs = [(k, legal_walk(driver, [ENDLESS], k), driver.last_run) for k in (1, 2, 3)]
    for k, words, run in runs:
        if (legal := walks.count_legal_words(words, *walks.training([ENDLESS], k))) < len(words):
            note = f"{describe_input([ENDLESS], k)} it should start with the text's first k words,"
            note += f" but it started elsewhere, and wrote {words[legal]!r}."
            raise run.fault(note, clue=words[legal], credit=0.5)


def right_number(
    driver: MarkovDriver, text: str = ENDLESS, counts: Iterable[int] = (1, 4, 15)
) -> None:
    """It writes as many sentences as it is asked for."""
    for n in counts:
        if (wrote := count_sentences(driver.generate([text], 2, n))) != n:
            note = f"{describe_input([text], 2)} it should write"
            note += f" the {counted(n, 'sentence')} asked for,"
            end = "it ended" if driver.last_run.ended else "its next question"
            raise driver.last_run.fault(f"{note} but {wrote} came before {end}.")


def sample(
    driver: MarkovDriver, text: str, k: int, most: int, is_enough: Callable[[list[str]], bool]
) -> list[str]:
    """The words of about `most` sentences, or of a quarter of them if those are enough."""
    words: list[str] = []
    for attempt in range(100):  # a program may give fewer than it is asked for
        words += driver.generate([text], k, most if attempt else most // 4)
        if is_enough(words) or count_sentences(words) >= most:
            break
    return words


def weighted(driver: MarkovDriver) -> None:
    """A word comes about as often as it follows its key in the text."""
    words = sample(driver, LOPSIDED, 1, 200, walks.clearly_weighted)
    if note := walks.wrong_weights(words):
        raise driver.last_run.fault(f"{describe_input([LOPSIDED], 1)} {note}")
    for text, k, phrase, advice in LIKELY_STEPS:
        writes_likely_step(driver, text, k, phrase, advice)


def writes_likely_step(driver: MarkovDriver, text: str, k: int, phrase: str, advice: str) -> None:
    """Fail if a likely phrase never comes. Too large a k does that, though each step is legal."""
    words = sample(driver, text, k, 64, lambda words: phrase in " ".join(words))
    if phrase not in " ".join(words):
        note = f"{describe_input([text], k)} it should often write {phrase!r}, but it never did in"
        note += f" {count_sentences(words)} sentences. {advice}"
        raise driver.last_run.fault(note, credit=0.5)


def several_files(driver: MarkovDriver) -> None:
    """It learns from every file, and starts from any one of them."""

    def starts_with_both(separator: str) -> None:
        from_other = set()
        driver.seed = 3  # random.choice picks different texts at the next two seeds, to save runs
        for _ in range(25):
            from_other.add(legal_walk(driver, [ENDLESS, OTHER], 2, separator)[0] in OTHER)
            if len(from_other) > 1:
                return files_kept_apart(driver, separator)
        note = "In 25 runs on two files, it always started with the same text's words."
        raise driver.last_run.fault(f"{note} It should choose the text to start from at random.")

    any_of(partial(starts_with_both, separator) for separator in ("", " ", ","))


def files_kept_apart(driver: MarkovDriver, separator: str) -> None:
    """A text's last words lead to a new start, which isn't always that of the next text."""
    texts = ["Plump yaks hum. Plump yaks nibble figs", "Sly newts tickle otters."]
    for n in (15, 100):
        try:
            words = driver.generate(texts, 2, n, separator)
        except PartFailed:
            return  # dead ends have a part of their own
        after = [word for last, word in pairwise(words) if last == "figs"]
        if set(after) != {"Sly"}:
            return
    if len(after) >= 20:
        note = (
            f"{describe_input(texts, 2)} it wrote 'Sly' after 'figs' all {len(after)} times, though"
        )
        note += " nothing follows 'figs' in its file. The files should not be joined into one text."
        raise driver.last_run.fault(note, clue="figs Sly", credit=0.75)


def dead_ends(driver: MarkovDriver) -> None:
    """It goes on after words that nothing follows."""
    right_number(driver, DEAD_END, [2] * 12)
    legal_walk(driver, [DEAD_END], 2)


def gives_up(driver: MarkovDriver) -> None:
    """With a text in which no sentence ends, it may raise an error, but not try for ever."""
    driver.generate([ENDLESS], 1, 1)
    if not passes(driver.ask, ["Yaks hum and hum not"], 1, 1) and driver.last_run.runaway:
        note = "With a text in which no sentence ends, it should give up after many tries."
        finding = driver.last_run.crash().finding
        raise PartFailed(replace(finding, text=f"{note}\n{finding.text}"))


def words_since(driver: MarkovDriver, turn: int) -> list[str]:
    return words_in("\n".join(driver.last_run.outputs[turn:]), [ENDLESS])


def generates_again(driver: MarkovDriver) -> None:
    """Every yes gets more sentences, and a no ends the program."""

    def goes_on(yes: str) -> None:
        turns: list[int] = []  # where each further batch begins

        def replies() -> Iterator[object]:
            for _ in range(2):
                turns.append(len(driver.last_run.outputs))
                yield yes
                for step in range(4):  # it may ask for the number of sentences, or for everything
                    if not words_since(driver, turns[-1]):
                        topic = driver.topic_of(driver.last_run.printed[-1])
                        yield "text0.txt" if topic == NAME or (step == 1 and not topic) else 1

        run = driver.ask([ENDLESS], 2, 1, replies())
        if len(turns) < 2 or not words_since(driver, turns[-1]):
            raise run.fault(f"It should ask whether to generate again, and do so after {yes!r}.")

    def stops(no: str) -> None:
        require_end_after(partial(driver.ask, [ENDLESS], 2, 1), no)
        if count_sentences(words_since(driver, SECOND_BATCH)):
            raise driver.last_run.fault(f"It should write no more sentences after {no!r}.")

    driver.generate([ENDLESS], 2, 1)
    yeses, noes = yes_and_no(driver.last_run.outputs[-1])
    any_of(partial(goes_on, yes) for yes in yeses)
    any_of(partial(stops, no) for no in noes)


def prints_plainly(driver: MarkovDriver) -> None:
    """Each sentence is printed as plain text, and a question follows them."""
    run = driver.ask([ENDLESS], 2, 3)
    if found := re.search(r"""[\[(]['"]Plump.*[.!?]['"][\])]""", run.outputs[-1]):
        note = "It prints a list, with its brackets and quotes. It should print each sentence."
        raise run.fault(note, clue=found[0])
    if found := re.search(r"[.!?](Plump|Shy)", run.outputs[-1]):
        raise run.fault("Its sentences run together. Print each on its own line.", clue=found[0])
    if not run.ended and run.outputs[-1].rstrip().endswith(words_since(driver, FIRST_BATCH)[-1]):
        raise run.fault("After the sentences it waits without a question. Give input a prompt.")


def second_batch(driver: MarkovDriver) -> None:
    """The second batch is new. The program asks how long it should be, and it is that long."""

    def replies() -> Iterator[object]:
        yield "y"
        topic = driver.topic_of(driver.last_run.printed[-1])
        if topic == SENTENCES and not words_since(driver, SECOND_BATCH):
            yield 15

    if not passes(driver.ask, [ENDLESS], 2, 12, replies()):
        return  # it takes another word than y, which `generates_again` has found
    run, second = driver.last_run, words_since(driver, SECOND_BATCH)
    first = words_in(run.outputs[FIRST_BATCH], [ENDLESS])
    if prompt_key(run.outputs[-1]) == prompt_key(run.questions[0]):
        raise run.fault("After 'y' it asks for the files again. It should keep its dictionary.")
    if first and second[: len(first)] == first:
        raise run.fault("After 'y' it prints the same sentences again. It should make new ones.")
    if second and run.typed[-1] == "15" and (wrote := count_sentences(second)) != 15:
        raise run.fault(f"Asked the second time for 15 sentences, it wrote {wrote}.")
    if second and run.typed[-1] == "y":
        raise run.fault("After 'y' it should ask again how many sentences are wanted.")


def on_any_lines(trial: Trial, driver: MarkovDriver) -> list[Finding]:
    """Run the trial. If it fails only when texts have line breaks, say so, and charge it once."""
    findings = findings_of(trial, driver)
    if not findings or findings[0].kind not in (Kind.WRONG, Kind.CRASHED):
        return findings
    driver.seed, driver.line_break = 0, " "
    passes_on_one_line = passes(trial, driver)
    driver.line_break = "\n"
    if not passes_on_one_line:
        return findings
    if not driver.submission.is_first_time("line breaks"):
        text = "Line breaks have cost points already, so this part was marked on texts of one line."
        return [Finding(Kind.REMARK, text)]
    text = f"{findings[0].text}\nIt passes if each text is on one line."
    text += " It should read every line, and split words at line breaks too."
    return [Finding(Kind.WRONG, text, credit=0.5, transcript=findings[0].transcript)]


def markov_check(trial: Trial) -> Check:
    return conversation_check(MarkovDriver, partial(on_any_lines, trial))


LEGAL, NUMBER, DEAD_ENDS = "Each step is legal", "The number of sentences", "Dead ends"
PARTS = [
    Part("The main trick", 2, conversation_check(MarkovDriver, main_trick)),
    Part(LEGAL, 10, markov_check(legal_steps), half_for=BUILD_DICTIONARY),
    Part(NUMBER, 4, markov_check(right_number), needs=[LEGAL], half_for=GENERATE_SENTENCES),
    Part("Weighted choice", 4, markov_check(weighted), needs=[LEGAL], half_for=GENERATE_SENTENCES),
    Part("Several files", 4, markov_check(several_files), needs=[LEGAL], half_for=BUILD_DICTIONARY),
    Part(DEAD_ENDS, 3, markov_check(dead_ends), needs=[LEGAL, NUMBER], half_for=GENERATE_SENTENCES),
    Part("A limit on tries", 1, markov_check(gives_up), needs=[LEGAL, DEAD_ENDS]),
    Part("Generating again", 2, markov_check(generates_again), needs=[LEGAL]),
]
LESSON_PARTS = [
    Part("What it prints", 0, markov_check(prints_plainly)),
    Part("The second time", 0, conversation_check(MarkovDriver, second_batch)),
]
