import random

debug = True


def random_code(holes, colors):
    return [random.randint(0, colors - 1) for _ in range(holes)]


def matching_holes(secret, guess):
    return [i for i in range(len(secret)) if secret[i] == guess[i]]


def score(secret, guess):
    black = len(matching_holes(secret, guess))
    white = sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - black
    return [black, white]


def ask_color(hole, colors):
    while True:
        color = int(input(f"  Enter guess for hole {hole}: "))
        if color < colors:
            return color
        print("No such color.")


def play():
    holes = int(input("How many holes per row shall we have? "))
    rounds = int(input("How many rounds shall we have? "))
    colors = int(input("How many colors shall we have? "))
    secret, board = random_code(holes, colors), []
    if debug:
        print("DEBUG MODE:  THE CODE IS", secret)
    for number in range(rounds):
        print(f"Enter your guess for round {number}...")
        guess = [ask_color(hole, colors) for hole in range(holes)]
        if guess == secret:
            print(f"You got it in {number + 1} rounds!")
            return
        black, white = score(secret, guess)
        board.append(f"Round {number}   {guess}   Score: {black} black and {white} white")
        print("===START BOARD===", *board, "====END BOARD====", sep="\n")


def main():
    play()
    while input("Would you like to play again? ") == "y":
        play()
    print("Bye!")


if __name__ == "__main__":
    main()
