from itertools import count

from cs42lib.cli import main
from cs42lib.mastermind.handout import random_code

SEED = str(next(seed for seed in count() if random_code(3, 4, seed) == (0, 2, 0)))
ANSWERS = ["3", "42", "4", *"012", *"002", *"020", "n"]
# Both transcripts are the CS 42 handout's, where the second breaks off after one round.
TRANSCRIPT = """\
Welcome to Mastermind!
----------------------
How many holes per row shall we have? 3
How many rounds shall we have? 42
How many colors shall we have? 4
Enter your guess for round 0...
  Enter guess for hole 0: 0
  Enter guess for hole 1: 1
  Enter guess for hole 2: 2
===START BOARD===
Round 0   [0, 1, 2]   Score: 1 black and 1 white
====END BOARD====
Enter your guess for round 1...
  Enter guess for hole 0: 0
  Enter guess for hole 1: 0
  Enter guess for hole 2: 2
===START BOARD===
Round 0   [0, 1, 2]   Score: 1 black and 1 white
Round 1   [0, 0, 2]   Score: 1 black and 2 white
====END BOARD====
Enter your guess for round 2...
  Enter guess for hole 0: 0
  Enter guess for hole 1: 2
  Enter guess for hole 2: 0
You got it in 3 rounds!
Would you like to play again? n
Bye!
"""
DEBUG_TRANSCRIPT = """\
Welcome to Mastermind!
----------------------
How many holes per row shall we have? 3
How many rounds shall we have? 42
How many colors shall we have? 4
DEBUG MODE:  THE CODE IS [0, 2, 0]
Enter your guess for round 0...
  Enter guess for hole 0: 0
  Enter guess for hole 1: 1
  Enter guess for hole 2: 2
DEBUG MODE:  MATCH AT HOLE 0
===START BOARD===
Round 0   [0, 1, 2]   Score: 1 black and 1 white
====END BOARD====
"""


def test_the_transcript(typing, capsys):
    typing(*ANSWERS)
    main(["mastermind", "--seed", SEED])
    assert capsys.readouterr().out == TRANSCRIPT


def test_the_debug_transcript(typing, capsys):
    typing(*ANSWERS)
    main(["mastermind", "--seed", SEED, "--debug"])
    assert capsys.readouterr().out.startswith(DEBUG_TRANSCRIPT)


def test_a_bad_colour_is_asked_for_again(typing, capsys):
    typing("0", "3", "x", "5", "4", "0", "10", "4", "red", "", "-1", " 2 ", "0", "n")
    main(["mastermind", "--seed", SEED])
    output = capsys.readouterr().out
    assert output.count("from 0 to 3") == 5
    assert output.count("hole 1:") == 6
    assert "You got it in 1 round!" in output


def test_losing_shows_the_code_and_playing_again_starts_from_the_beginning(typing, capsys):
    typing("3", "1", "4", *"111", "y", "1000", "1", "1", *"0" * 1000, "n")
    main(["mastermind", "--seed", SEED])
    lost, won = capsys.readouterr().out.split("play again? y")
    assert "ran out of rounds. The code was [0, 2, 0]." in lost
    assert "How many holes" in won
    assert "You got it in 1 round!" in won


def test_the_coach_and_its_hint(typing, capsys):
    typing("3", "9", "4", "?", *"012", *"020", "n")
    main(["mastermind", "--seed", SEED, "--coach"])
    output = capsys.readouterr().out
    for remark in ["64 codes are still", "Hint: try [", "could have been", "You got it in 2"]:
        assert remark in output


def test_a_board_too_large_to_coach_is_still_played(typing, capsys):
    typing("1", "2", "1000", "0", "1", "n")
    main(["mastermind", "--seed", SEED, "--coach"])
    assert capsys.readouterr().out.count("on your own") == 1


def test_the_computer_survives_slips_and_a_wrong_reply(typing, capsys):
    sizes = ["999", "9", "2", "2", "9", "2"]
    typing(*sizes, "u", "one", "1 1", "1 0", "1 0", "2 0", "s 11", "u", "U", "0,0", "2 0", "n")
    main(["mastermind", "--computer", "--strategy", "simple"])
    output = capsys.readouterr().out
    for remark in [
        "from 1 to 50",
        "no reply to undo",
        "Type two numbers",
        "1 black and 1 white is impossible",
        "replies in rounds 0 and 1",
        "There is no guess to reply to",
        "Round 0 should be 0 black and 0 white, not 1 black and 0 white.",
        "I got it in 2 rounds!",
    ]:
        assert remark in output


def test_watching_a_chosen_secret_and_losing_on_a_random_one(typing, capsys):
    typing("4", "9", "6", "25", "[2, 5, 2, 1]", "y", "4", "1", "6", "", "n")
    main(["mastermind", "--watch", "--strategy", "knuth", "--seed", "0"])
    won, lost = capsys.readouterr().out.split("play again? y")
    assert "needs 4 pegs" in won
    assert "is [2, 5, 2, 1]\n  Score: 4 black and 0 white\nI got it" in won
    assert "I ran out of rounds" in lost


def test_a_strategy_needs_the_computer_to_guess(capsys):
    assert main(["mastermind", "--strategy", "knuth"]) == 2
    assert "--computer" in capsys.readouterr().err
