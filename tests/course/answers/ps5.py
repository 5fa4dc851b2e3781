import random
import time
from pathlib import Path

TILES = {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
VALUES = {letter: value for value, letters in TILES.items() for letter in letters}


def get_word_score(word, n=7):
    return sum(VALUES[letter] for letter in word) + (50 if len(word) == n else 0)


def deal_hand(n):
    return dict.fromkeys(random.sample(sorted(VALUES), n), 1)


def update_hand(hand, word):
    left = dict(hand)
    for letter in word:
        left[letter] -= 1
    return left


def get_words_to_points(word_list):
    return {word: get_word_score(word) for word in word_list}


def is_valid_word(word, hand, points_dict):
    enough = all(word.count(letter) <= hand.get(letter, 0) for letter in word)
    return enough and word in points_dict


def pick_best_word(hand, points_dict):
    playable = [word for word in points_dict if is_valid_word(word, hand, points_dict)]
    return max(reversed(playable), key=points_dict.get, default=".")


def get_word_rearrangements(word_list):
    return {"".join(sorted(word)): word for word in word_list}


def sub_multisets(letters):
    if not letters:
        return [""]
    rests = sub_multisets(letters[1:])
    return rests + [letters[0] + rest for rest in rests]


def pick_best_word_faster(hand, rearrange_dict):
    letters = "".join(sorted(letter * count for letter, count in hand.items()))
    found = [rearrange_dict[key] for key in sub_multisets(letters) if key in rearrange_dict]
    return max(found, key=get_word_score, default=".")


def get_time_limit(points_dict, k):
    start = time.time()
    for word in points_dict:
        get_word_score(word)
    return (time.time() - start) * k


def play_hand(hand, points_dict, time_limit, player=None):
    total = used = 0
    while sum(hand.values()):
        print("Current Hand:", *"".join(letter * n for letter, n in hand.items()))
        began = time.time()
        word = player(hand, points_dict) if player else input("Enter word, or a . to finish: ")
        took = time.time() - began
        if word == ".":
            break
        used += took
        print(f"It took {took:.2f} seconds to provide an answer.")
        if used > time_limit:
            print(f"Total time exceeds {time_limit} seconds. You scored {total:.2f} points.")
            return
        print(f"You have {time_limit - used:.2f} seconds remaining.")
        if is_valid_word(word, hand, points_dict):
            points = get_word_score(word) / max(took, 0.01)
            total += points
            print(f"{word} earned {points:.2f} points. Total: {total:.2f} points")
            hand = update_hand(hand, word)
    print(f"Total score: {total:.2f} points.")


if __name__ == "__main__":
    words = Path("words.txt").read_text().split()
    table = get_words_to_points(words)
    who = {"c": pick_best_word}.get(input("Human (h) or computer (c)? "))
    limit = float(input("Enter time limit, in seconds, for players: "))
    while input("Enter n to deal a new hand, or e to end game: ") == "n":
        play_hand(deal_hand(7), table, limit, who)
