"""The lesson's own part of the word game: its menu does what the lesson's table says."""

from cs42lib.checking.advice import screen_flaw
from cs42lib.course.wordgame.driver import driver_of, search, takes_words
from cs42lib.course.wordgame.hand_run import THE_LIMIT, WORDS, LaunchPlan, is_hand
from cs42lib.rubric.program_run import ProgramRun, choices_in, prompt_key
from cs42lib.rubric.submission import Submission
from cs42lib.running.clock import ScriptedClock
from cs42lib.wordgame.answers import HAND_SIZE, letters_of

CHOICES = "nprnrp"
LIMIT = 60  # typed at any question besides the menu


class MenuRun(ProgramRun):
    """Some choices at the menu. The calls of play_hand are recorded, and no hand is played."""

    def __init__(self, submission: Submission, menu_key: str, choices: str) -> None:
        known = driver_of(submission).first_hand.extra_answers.items()
        others = {key: line for key, line in known if key != menu_key and line != THE_LIMIT}
        super().__init__(submission, others, ScriptedClock())
        self.menu_key, self.choices = menu_key, list(choices)
        self.hands: dict[int, list[str]] = {}  # by the number of the choice that led to them
        self.given_limit: set[int] = set()  # the choices after which play_hand was given LIMIT
        self.run({"load_words": lambda _: WORDS.copy, "play_hand": lambda _: self._play}, None)
        if self.failure:
            raise self.crash()
        if flaw := screen_flaw(self):
            raise self.fault(flaw)

    def scripted_input(self, question: str) -> str | None:
        if prompt_key(question) != self.menu_key:
            if self.typed[-1:] == [str(LIMIT)]:
                return None
            self.record_typed(str(LIMIT))
        elif self.choices:
            self.record_turn(question, self.choices.pop(0))
        else:
            return None
        return self.typed[-1]

    def _play(self, *args: object, **keywords: object) -> None:
        given = [*args, *keywords.values()]
        letters = letters_of(next(filter(is_hand, given), {}))
        print(f"[play_hand is given {' '.join(letters)}]")
        self.hands.setdefault(len(self.questions), []).append(letters)
        if LIMIT in given:
            self.given_limit.add(len(self.questions))


def check_menu(submission: Submission) -> None:
    """n deals a new hand, r and p play the same one again, and e ends the game."""
    answers = driver_of(submission).first_hand.extra_answers
    key = next((key for key in [*answers][::-1] if answers[key].lower() in ("n", "r", "p")), "")
    _check_each_choice(MenuRun(submission, key, f"{CHOICES}e"))
    if (run := MenuRun(submission, key, "?e")).hands:
        raise run.fault("It should play no hand after '?', which its menu doesn't offer.", turn=1)
    for choice in "rp":
        if (run := MenuRun(submission, key, f"{choice}e")).hands.get(1) == [""]:
            raise run.fault(f"It should have a hand ready, in case {choice!r} comes first.", turn=1)
    for choice in "nrp":
        hand = search(LaunchPlan(submission, {**answers, key: choice}), takes_words)[-1]
        if hand.succeeded and bool(hand.typed_word_count) != (choice == "p"):
            who = "ask a person for" if choice == "p" else "let the computer choose"
            raise hand.fault(f"After {choice!r} it should {who} the words.", turn=0)


def _check_each_choice(run: MenuRun) -> None:
    """Each of CHOICES gives play_hand the right hand and limit."""
    if not set("nrpe") <= set(choices_in("".join(run.questions[:1]).lower())):
        raise run.fault("It should show a menu that offers n, r, p and e.", turn=0)
    for turn, choice in enumerate(CHOICES, 1):
        hands = run.hands.get(turn, [])
        if [len(hand) for hand in hands] != [HAND_SIZE]:
            wanted = f"give play_hand one hand of {HAND_SIZE} letters"
        elif choice == "n" and hands == run.hands.get(turn - 1) and turn > 1:
            wanted = "play a new hand"
        elif choice != "n" and hands != run.hands[turn - 1]:
            wanted = "play the same hand again"
        elif choice == "p" and turn not in run.given_limit:
            wanted = "ask for a time limit, and give that number to play_hand"
        elif choice != "p" and turn in run.given_limit and 1 not in run.given_limit:
            wanted = "use the computer's limit, and not the one that was typed"
        else:
            continue
        raise run.fault(f"After {choice!r} it should {wanted}.", turn=turn)
    if run.choices or not run.ended or len(CHOICES) + 1 in run.hands:
        raise run.fault("It should offer its menu after each hand, and end after 'e'.")
