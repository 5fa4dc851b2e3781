"""The playground on a student's functions, and where what they do parts from the texts."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, compress, islice
from typing import NamedTuple

from cs42lib.common.errors import InputError, counted, quoted
from cs42lib.markov import answers, handout
from cs42lib.markov.checks import MAX_FAILURES, MAX_SENTENCE_WORDS
from cs42lib.markov.engine.model import SentenceOf
from cs42lib.markov.engine.units import Words
from cs42lib.markov.game import Line, Mix, Settings, Writing, short, times
from cs42lib.markov.handout import Context, Dictionary
from cs42lib.running.student_functions import Live, take

NAMES = ["ends_sentence", "build_dictionary", "generate_sentences"]
MAX_MIX = 3_000_000  # characters: there are two dictionaries of it, theirs and ours
WORDS_A_SECOND = 50_000  # a call gets a second more for each so many words in the mix
MAX_SHOWN = 30  # sentences from one call
OPENINGS = 20  # how many starts a generator is given

Cancelled = Callable[[], object]
Verdict = tuple[bool, str]  # whether all is well, and what was seen


class Learned(NamedTuple):
    """What holds until the mix or k changes."""

    mix: Mix
    k: int
    dictionary: Dictionary
    enders: set[str]
    verdicts: list[Verdict]


class Theirs:
    """A student's functions by name. The handout's stand in for the rest."""

    def __init__(self, using: object) -> None:
        self.functions = take(using, NAMES)
        self.learned: Learned | None = None
        self.ends_of: dict[Mix, tuple[set[str], list[Verdict]]] = {}  # only the latest is kept

    def write(self, mix: Mix, settings: Settings, cancelled: Cancelled = bool) -> Writing:
        """What these functions write, or else why they couldn't."""
        writing = Writing()
        try:
            learned = self.learn(mix, settings.k, cancelled)
            writing.verdicts = list(learned.verdicts)
            if "build_dictionary" in self.functions:
                writing.dictionary = learned.dictionary
            self.compose(writing, learned, settings, cancelled)
        except InputError as error:
            writing.trouble = error.plain
        return writing

    def learn(self, mix: Mix, k: int, cancelled: Cancelled) -> Learned:
        """Build the dictionary, and find the words that end a sentence."""
        if self.learned and (self.learned.mix, self.learned.k) == (mix, k):
            return self.learned
        if sum(map(len, mix.texts.values())) > MAX_MIX:
            raise InputError(f"Your code can be given {MAX_MIX:,} characters at most. Choose less.")
        for function in self.functions.values():
            function.seconds = 2 + sum(mix.sizes.values()) // WORDS_A_SECOND
        self.learned = None
        enders, verdicts = self.ends(mix, cancelled)
        texts = [" ".join(Words.split(mix.texts[name])) for name in mix.longer_than(k)]
        dictionary = truth = answers.build_dictionary(texts, k)
        if live := self.functions.get("build_dictionary"):
            wanted = "a dictionary from tuples of words to lists of words"
            dictionary = live.call(texts, k, expects=wanted, fits=is_table, cancelled=cancelled)
            dictionary = copied(dictionary)  # they may go on to change their own
            verdicts = [*verdicts, judge_dictionary(live.name, dictionary, truth)]
        self.learned = Learned(mix, k, dictionary, enders, verdicts)
        return self.learned

    def ends(self, mix: Mix, cancelled: Cancelled) -> tuple[set[str], list[Verdict]]:
        """The words that end a sentence, which are the same for every k."""
        if mix not in self.ends_of:
            words, verdicts = list(filter(None, mix.vocabulary)), []
            enders = set(filter(handout.ends_sentence, words))
            if live := self.functions.get("ends_sentence"):
                said = live.run(lambda function: [function(word) for word in words], cancelled)
                for word, answer in zip(words, said, strict=True):
                    if answer not in (True, False):
                        # One call can tell at which line the answer was returned.
                        wanted, fits = f"True or False for {quoted(word)}", (True, False).count
                        live.call(word, expects=wanted, fits=fits, cancelled=cancelled)
                enders = set(compress(words, said))
                verdicts = [judge_ends(live.name, words, enders, mix)]
            self.ends_of = {mix: (enders, verdicts)}
        return self.ends_of[mix]

    def compose(
        self, writing: Writing, learned: Learned, settings: Settings, cancelled: Cancelled
    ) -> None:
        """Write the sentences, with a mark at each fault. Each text starts its share of them."""
        mix, k, rng = learned.mix, learned.k, random.Random(settings.seed)
        if not any(map(handout.ends_sentence, mix.vocabulary)):
            raise InputError("No sentence ever ends, as no word of the text ends in . ! or ?.")
        live, miscount = self.functions.get("generate_sentences"), ""
        for lead, starts, n in requests(mix, settings, rng):
            if live:
                sentences = their_sentences(live, learned.dictionary, starts, n, rng, cancelled)
                if len(sentences) != n:
                    miscount = f" Asked for {counted(n, 'sentence')}, it gave {len(sentences):,}."
            else:
                sentences = our_sentences(learned, starts, n, rng)
            opening = mix.trace(" ".join(lead)) + wrong_start(sentences, starts)
            for sentence in short(sentences[:MAX_SHOWN]):
                writing.lines.append(opening + audit(sentence, k, mix))
                opening = []
        if live:
            marks = sum(isinstance(part, str) for line in writing.lines for part in line)
            seen = f"went wrong in {counted(marks, 'place')}. Click a ✗ to see how."
            fine = (
                "wrote too few or too many."
                if miscount
                else "took only steps that the texts allow."
            )
            seen = seen if marks else fine
            writing.verdicts.append((not (marks or miscount), f"{live.name} {seen}{miscount}"))


def requests(
    mix: Mix, settings: Settings, rng: random.Random
) -> Iterator[tuple[list[str], list[Context], int]]:
    """For each call of the generator: any words that go in front, its starts, and its n."""
    k, n, names = settings.k, settings.length[0], mix.longer_than(settings.k)
    if given := Words.split(settings.start):
        words = mix.generate_words(max(k, len(given)), k, rng, start=given).split()
        cut = len(words) - k
        if not mix.followers(words[cut:]):
            raise InputError(f"Nothing follows the start's last {counted(k, 'word')}. Lower k.")
        yield words[:cut], [tuple(words[cut:])], 1
        n -= 1
    for turn, name in enumerate(rng.sample(names, len(names))):
        if share := len(range(turn, n, len(names))):
            texts = [mix.generate_words(k, k, rng, start=SentenceOf(name)) for _ in range(OPENINGS)]
            texts = [text for text in texts if mix.followers(text)]
            its_own = [text for text in texts if mix.holders(text)[0] == name]
            starts = [tuple(text.split()) for text in its_own or texts]
            yield [], starts or [tuple(Words.split(mix.texts[name])[:k])], share


def their_sentences(
    live: Live,
    dictionary: Dictionary,
    starts: list[Context],
    n: int,
    rng: random.Random,
    cancelled: Cancelled,
) -> list[str]:
    """What their generator returns. The app's seed fixes its dice."""
    with dice_from(rng):
        arguments, wanted = (copied(dictionary), starts, n), "a list of strings"
        return list(live.call(*arguments, expects=wanted, fits=is_strings, cancelled=cancelled))


def our_sentences(learned: Learned, starts: list[Context], n: int, rng: random.Random) -> list[str]:
    """The handout's walk, through their dictionary and to their ends of sentences."""
    sentences: list[str] = []
    for _ in range(MAX_FAILURES + n):
        sentence: list[str] = []
        walk = handout.walk(learned.dictionary, rng.choice(starts), rng)
        for word in islice(walk, MAX_SENTENCE_WORDS):
            sentence.append(word)
            if word in learned.enders:
                sentences.append(" ".join(sentence))
                sentence = []
                if len(sentences) == n:
                    return sentences
    raise InputError(f"In {MAX_FAILURES} walks with your code, too few sentences came to an end.")


@contextmanager
def dice_from(rng: random.Random) -> Iterator[None]:
    """Seed the random module, and afterwards leave it as it was."""
    state = random.getstate()
    random.seed(rng.random())
    try:
        yield
    finally:
        random.setstate(state)


def copied(dictionary: Dictionary) -> Dictionary:
    return {key: list(followers) for key, followers in dictionary.items()}


def is_strings(answer: object) -> bool:
    return isinstance(answer, list | tuple) and set(map(type, answer)) <= {str}


def is_table(answer: object) -> bool:
    if not isinstance(answer, dict):
        return False
    parts = [*answer, *answer.values()]
    return set(map(type, parts)) <= {list, tuple} and is_strings(list(chain.from_iterable(parts)))


# Where they part from the truth


def may_end(word: str, mix: Mix) -> set[bool]:
    """Does the word end a sentence? For one such as `"Why?"` or `Mr.`, either answer is fair."""
    return {answers.ends_sentence(word), handout.ends_sentence(word), mix.ends_sentence(word)}


def judge_ends(name: str, words: list[str], enders: set[str], mix: Mix) -> Verdict:
    """Their ends of sentences beside ours."""
    wrong = [word for word in words if (word in enders) not in may_end(word, mix)]
    if not wrong:
        return True, f"{name} is right about all {len(words):,} different words."
    example = f"It says {wrong[0] in enders} for “{wrong[0]}”."
    return False, f"{name} is wrong about {len(wrong):,} of {len(words):,} words. {example}"


def judge_dictionary(name: str, theirs: Dictionary, truth: Dictionary) -> Verdict:
    """Their dictionary beside ours. The order of a list doesn't matter."""
    keys = {} if theirs == truth else {**truth, **theirs}
    wrong = [key for key in keys if sorted(theirs.get(key, [])) != sorted(truth.get(key, []))]
    if not wrong:
        return True, f"{name} agrees with the texts at all {len(truth):,} keys."
    key = wrong[0]
    got, due = Counter(theirs.get(key, [])), Counter(truth.get(key, []))
    word = next(word for word in due + got if got[word] != due[word])
    return False, (
        f"{name} differs from the texts at {len(wrong):,} of {len(keys):,} keys. After "
        f"“{' '.join(key)[:200]}”, “{word[:200]}” comes {times(due[word])} in the texts, and "
        f"{times(got[word])} in your list."
    )


def wrong_start(sentences: list[str], starts: list[Context]) -> Line:
    """A fault, if the first sentence begins with none of the starts."""
    words = tuple(Words.split("".join(sentences[:1])))[: len(starts[0])]
    if any(start[: len(words)] == words for start in starts):
        return []
    given = " ".join(starts[0])
    return [f"It begins “{' '.join(words)}”, which is none of its starts, such as “{given}”."]


def audit(sentence: str, k: int, mix: Mix) -> Line:
    """The sentence's runs, with a fault at each step that no text allows, and each wrong end."""
    words, line, first = Words.split(sentence), Line(), 0

    def mark(place: int, fault: str) -> int:
        line.extend([*mix.trace(" ".join(words[first:place])), fault])
        return place

    for place, word in enumerate(words):
        context = words[max(first, place - k) : place]
        if not mix.holds([*context, word]):
            after = f" after “{' '.join(context)}”" if context else ""
            first = mark(place, f"No text has “{word}”{after}.")
        elif place and may_end(words[place - 1], mix) == {True}:
            first = mark(place, f"“{words[place - 1]}” ends a sentence, but this one goes on.")
    if not words:
        return ["This sentence has no words."]
    if True not in may_end(words[-1], mix):
        first = mark(len(words), f"This sentence stops at “{words[-1]}”, which doesn't end one.")
    return line + mix.trace(" ".join(words[first:]))
