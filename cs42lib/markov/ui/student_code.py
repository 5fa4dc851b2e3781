"""Run the playground with a student's functions, and report wrong results."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, compress
from random import Random
from typing import ClassVar

from cs42lib.common.errors import InputError, counted, listed, quoted
from cs42lib.markov import answers, handout
from cs42lib.markov.checks import MAX_FAILURES
from cs42lib.markov.engine.model import SentenceOf
from cs42lib.markov.engine.units import Words
from cs42lib.markov.game import Writing, short, times
from cs42lib.markov.handout import Context, Dictionary
from cs42lib.markov.mix import Line, Mix, Settings
from cs42lib.running.functions import Function, globals_of, swapped
from cs42lib.running.run import seeded
from cs42lib.running.student_functions import StudentFunction, StudentFunctions

MAX_MIX = 3_000_000  # characters: there are two dictionaries of it, the student's and ours
WORDS_A_SECOND = 50_000  # a call gets a second more for each so many words in the mix
MAX_SHOWN = 30  # sentences from one call
OPENINGS = 20  # how many starts a generator is given
DRAWS = 200  # calls that test a generator's choices. A fair one very rarely fails
HELPERS = ["ends_sentence", "walk", "split_sentences"]  # that generate_sentences may call

Verdict = tuple[bool, str]  # whether all is well, and what was seen


class StudentCode(StudentFunctions):
    """The student's functions, with the handout's in the place of any that weren't given."""

    SECONDS: ClassVar = {"ends_sentence": 2, "build_dictionary": 2, "generate_sentences": 2}
    learned: tuple[Mix, int] | None = None  # the mix and k that `learn` last finished with

    def write(self, mix: Mix, settings: Settings) -> Writing:
        """What these functions write, or else why they couldn't."""
        writing = Writing()
        try:
            if self.learned != (mix, settings.k):
                self.learn(mix, settings.k)
            writing.verdicts = list(self.verdicts)
            if "build_dictionary" in self.functions:
                writing.dictionary = self.dictionary
            self.compose(writing, mix, settings)
            on_generator = writing.verdicts[len(self.verdicts) :]
            is_faulty = not all(is_right for is_right, _ in on_generator)
            if is_faulty and (seen := self.try_our_helpers(mix, settings)):
                writing.verdicts = [*self.verdicts, (False, seen)]
        except InputError as error:
            writing.trouble = error.plain
        return writing

    def try_our_helpers(self, mix: Mix, settings: Settings) -> str:
        """A sentence, if generate_sentences makes no mistake with our helpers for the student's."""
        generator = self.functions["generate_sentences"]
        namespace = globals_of(generator.function)
        own = [
            name for name in HELPERS if namespace.get(name) not in (None, getattr(answers, name))
        ]
        for helpers in (each for size in (1, 2, 3) for each in combinations(own, size)):
            ours, writing = {name: getattr(answers, name) for name in helpers}, Writing()
            with suppress(InputError), swapped(namespace, **ours):
                self.compose(writing, mix, settings)
                if all(is_right for is_right, _ in writing.verdicts):
                    checks = ", then ".join(f"check({name})" for name in helpers)
                    first = f"With your {listed(helpers)}, {generator.name} went wrong."
                    return f"{first} With ours, it made no mistake this time. Run {checks}."
        return ""

    def learn(self, mix: Mix, k: int) -> None:
        """Build the dictionary, and find the words that end a sentence."""
        if sum(map(len, mix.texts.values())) > MAX_MIX:
            raise InputError(f"Your code can be given {MAX_MIX:,} characters at most. Choose less.")
        for each in self.functions.values():
            each.seconds = 2 + sum(mix.sizes.values()) // WORDS_A_SECOND
        self.learned = None
        self.verdicts = self.find_ends(mix)
        texts = [" ".join(Words.split(mix.texts[name])) for name in mix.longer_than(k)]
        self.dictionary = ours = answers.build_dictionary(texts, k)
        if function := self.functions.get("build_dictionary"):
            wanted = "a dictionary from tuples of words to lists of words"
            dictionary = function.call(texts, k, expects=wanted, fits=is_table)
            self.dictionary = copied(dictionary)  # the function may change its own later
            self.verdicts.append(judge_dictionary(function.name, self.dictionary, ours))
        self.learned = mix, k

    def find_ends(self, mix: Mix) -> list[Verdict]:
        """Note the words that end a sentence, and judge the student's choice of them."""
        words = list(filter(None, mix.vocabulary))
        self.enders = set(filter(handout.ends_sentence, words))
        if not (function := self.functions.get("ends_sentence")):
            return []
        said = function.run(lambda plain: [plain(word) for word in words])
        for word, answer in zip(words, said, strict=True):
            if answer not in (True, False):  # call it again, for an error that names the line
                wanted = f"True or False for {quoted(word)}"
                function.call(word, expects=wanted, fits=lambda got: got in (True, False))
        self.enders = set(compress(words, said))
        return [judge_ends(function.name, words, self.enders, mix)]

    def compose(self, writing: Writing, mix: Mix, settings: Settings) -> None:
        """Write the sentences, with a mark at each fault. Each text starts its share of them."""
        k, rng = settings.k, Random(settings.seed)
        if not handout.has_sentence_end([mix.vocabulary]):
            raise InputError("No sentence ever ends, as no word of the text ends in . ! or ?.")
        function, faults = self.functions.get("generate_sentences"), []
        for lead, starts, n in requests(mix, settings, rng):
            if function:
                args, wanted = (copied(self.dictionary), starts, n), "a list of strings"
                sentences = list(function.call(*args, expects=wanted, fits=is_strings, rng=rng))
                if len(sentences) != n:
                    faults = [f"gave {counted(len(sentences), 'sentence')} when asked for {n}."]
            else:
                sentences = self.our_sentences(starts, n, rng)
            opening = mix.trace(" ".join(lead)) + wrong_start(sentences, starts)
            for sentence in short(sentences[:MAX_SHOWN]):
                writing.lines.append(opening + audit(sentence, k, mix))
                opening = []
        if function:
            marks = sum(isinstance(part, str) for line in writing.lines for part in line)
            if marks:
                faults.insert(0, f"went wrong in {counted(marks, 'place')}. Click a ✗ to see how.")
            seen = faults or ["took only steps that the texts allow, in these sentences."]
            writing.verdicts += [(not faults, f"{function.name} {text}") for text in seen]
            if not faults:
                writing.verdicts += judge_choices(function)

    def our_sentences(self, starts: list[Context], n: int, rng: Random) -> list[str]:
        """The handout's walk, with the student's dictionary and ends of sentences, if given."""
        sentences: list[str] = []
        for _ in range(MAX_FAILURES + n):
            walk = handout.walk(self.dictionary, rng.choice(starts), rng)
            sentences += handout.take_sentences(walk, n - len(sentences), self.enders.__contains__)
            if len(sentences) == n:
                return sentences
        raise InputError(f"In {MAX_FAILURES} walks with your code, too few sentences ended.")


def requests(
    mix: Mix, settings: Settings, rng: Random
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


def copied(dictionary: Dictionary) -> Dictionary:
    return {key: list(followers) for key, followers in dictionary.items()}


def is_strings(answer: object) -> bool:
    return isinstance(answer, list | tuple) and set(map(type, answer)) <= {str}


def is_table(answer: object) -> bool:
    if not isinstance(answer, dict):
        return False
    parts = [*answer, *answer.values()]
    return set(map(type, parts)) <= {list, tuple} and is_strings(list(chain.from_iterable(parts)))


def fair_answers(word: str, mix: Mix) -> set[bool]:
    """What ends_sentence may say of the word. For `"Why?"` or `Mr.`, that is either answer."""
    return {answers.ends_sentence(word), handout.ends_sentence(word), mix.ends_sentence(word)}


def judge_ends(name: str, words: list[str], enders: set[str], mix: Mix) -> Verdict:
    """Compare the student's ends of sentences with ours."""
    wrong = [word for word in words if (word in enders) not in fair_answers(word, mix)]
    if not wrong:
        return True, f"{name} is right about all {len(words):,} different words."
    example = f"It says {wrong[0] in enders} for “{wrong[0]}”."
    return False, f"{name} is wrong about {len(wrong):,} of {len(words):,} words. {example}"


def judge_dictionary(name: str, built: Dictionary, ours: Dictionary) -> Verdict:
    """Compare the student's dictionary with ours. The order of a list doesn't matter."""
    keys = {} if built == ours else {**ours, **built}
    wrong = [key for key in keys if sorted(built.get(key, [])) != sorted(ours.get(key, []))]
    if not wrong:
        return True, f"{name} agrees with the texts at all {len(ours):,} keys."
    key = wrong[0]
    got, due = Counter(built.get(key, [])), Counter(ours.get(key, []))
    word = next(word for word in due + got if got[word] != due[word])
    return False, (
        f"{name} differs from the texts at {len(wrong):,} of {len(keys):,} keys. After "
        f"“{' '.join(key)[:200]}”, “{word[:200]}” comes {times(due[word])} in the texts, and "
        f"{times(got[word])} in your list."
    )


def judge_choices(function: StudentFunction) -> list[Verdict]:
    """A cross, unless a follower that is listed once in ten is chosen about that often."""
    followers, start = [*["spam."] * 4, "eggs.", *["spam."] * 5], ("I", "like")

    def draw(plain: Function) -> list[str]:
        return [str([*plain({start: list(followers)}, [start], 1)]) for _ in range(DRAWS)]

    texts = []
    with suppress(InputError), seeded(0):
        texts = function.run(draw)
    eggs, spam = (sum(word in text for text in texts) for word in ("eggs", "spam"))
    if eggs + spam != DRAWS:
        return [(False, f"{function.name} fails on a dictionary with one key. Run check on it.")]
    if 0 < eggs < DRAWS / 4:
        return []
    seen = f"It chose a word listed once among 10 followers {times(eggs)} in {DRAWS} tries."
    return [(False, f"{function.name} doesn't choose at random from the list. {seen}")]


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
        elif place and fair_answers(words[place - 1], mix) == {True}:
            first = mark(place, f"“{words[place - 1]}” ends a sentence, but this one goes on.")
    if not words:
        return ["This sentence has no words."]
    if True not in fair_answers(words[-1], mix):
        first = mark(len(words), f"This sentence stops at “{words[-1]}”, which doesn't end one.")
    return line + mix.trace(" ".join(words[first:]))
