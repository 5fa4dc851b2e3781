"""The four stages of `play_hand`."""

import pytest

from cs42lib.exercises import check
from cs42lib.running import guard
from cs42lib.wordgame import answers
from tests.course.mutation import defined
from tests.course.programs import edited

pytestmark = pytest.mark.usefixtures("no_search")
LINES = [  # of a right play_hand, each with the stages in which it is there
    ("1234", "def play_hand(hand, points_dict, time_limit, rearrange_dict=None):"),
    ("234", "    total = 0"),
    ("1234", "    while letters_of(hand) != '':"),
    ("1234", "        display_hand(hand)"),
    ("34", "        start = time.time()"),
    ("1234", "        word = choose_word(hand, rearrange_dict)"),
    ("34", "        seconds = time.time() - start"),
    ("1234", "        if word == '.': break"),
    ("34", "        print(f'That was {seconds:.2f} s')"),
    ("4", "        time_limit -= seconds"),
    ("4", "        if time_limit < 0: break"),
    ("4", "        print(f'{time_limit:.2f} s to go')"),
    ("234", "        if is_valid_word(word, hand, points_dict):"),
    ("2", "            points = get_word_score(word)"),
    ("34", "            points = round(get_word_score(word) / max(seconds, 1), 2)"),
    ("234", "            total += points"),
    ("234", "            print(word, 'is worth', points, 'so far', round(total, 2))"),
    ("234", "            hand = update_hand(hand, word)"),
    ("234", "        else: print('No.')"),
    ("234", "    print('In all:', round(total, 2))"),
]


@pytest.mark.parametrize(
    ("stage", "verdict", "says"),
    [
        ("1", "right up to stage 1 of 4", "show that it earns 24.00"),
        ("2", "right up to stage 2 of 4", "say that it took 6.47 seconds"),
        ("3", "right up to stage 3 of 4", "show that 5.53 seconds remain"),
        ("4", "passed all 4 stages", ""),
    ],
)
def test_each_stage_is_recognised_and_the_next_is_asked_for(stage, verdict, says):
    source = "\n".join(line for stages, line in LINES if stage in stages)
    report = check(defined(source, "play_hand", answers))
    assert (report.verdict, report.passed) == (verdict, stage == "4")
    assert says in report.advice


CHOOSE = "choose_word(hand, rearrange_dict)"
VALID = "is_valid_word(word, hand, points_dict)"


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        (("{seconds:.2f}", "{seconds:.0f}", "{time_left:.2f}", "{time_left}"), "passed"),
        ((CHOOSE, f"{CHOOSE}; print(7, 'z')"), "passed"),
        (("time.time() - start", "time.time() - start + 1e-6"), "passed"),
        ((CHOOSE, "input('Play a new hand? Your limit: ')"), "let the computer"),
        ((CHOOSE, "choose_word(hand, points_dict)"), "should ask a person"),
        ((CHOOSE, "choose_word({}, rearrange_dict)"), "given ({}, "),
        (("        display_hand(hand)\n", ""), "show the hand"),
        ((VALID, "word in points_dict"), "KeyError"),
        (("hand, points_dict):", "hand, {word: 1}):"), "refuse 'mca'"),
        (("hand = update_hand(hand, word)", "for x in word: hand[x] -= 1"), "changed the hand"),
        (("hand = update_hand", "update_hand"), "without that word's letters"),
        (("earned {points", "earned {total", "Total: {total", "Total: {points"), "earns 21.00"),
        (('f"Total score', '"Total score'), "an f before its opening quote"),
        (("{word} earned", "word earned"), "say that him earned"),
        (("{points:.2f}", "{points}"), "to two places"),
        (("You scored {total", "You scored {time_left"), "end with a total of 3.71"),
        (("exceeds {time_limit", "exceeds {seconds"), "give the limit as 9.50"),
        (("time.time() - start", "max(time.time() - start, 1)"), "took 0.00 seconds"),
        (("-= seconds", "-= max(seconds, 1)"), "'cam' in 0 s, it should show that 3.03"),
        (("time_left < 0", "time_left < 0 and word in points_dict"), "should end the hand"),
        (("time_left < 0", "time_left <= 0"), "0.00 seconds remain"),
    ],
)
def test_a_slip_is_named(changes, says):
    assert says in repr(check(edited("wordgame", "play_hand", *changes, checked="play_hand")))


def test_a_stop_by_the_clock_is_no_verdict(monkeypatch):
    monkeypatch.setattr(guard, "MAX_SECONDS", -1)
    slow = edited("wordgame", "play_hand", "total = 0.0", "while True: n = 1", checked="play_hand")
    assert check(slow).timed_out
