import random
from pathlib import Path


def ends_sentence(word):
    return word[-1] in ".!?"


def build_dictionary(texts, k):
    table = {}
    for text in texts:
        words = text.split()
        for i in range(len(words) - k):
            table.setdefault(tuple(words[i : i + k]), []).append(words[i + k])
    return table


def generate_sentences(table, starts, n):
    sentences = []
    for _ in range(100 * n):
        key = random.choice(starts)
        waiting, sentence = list(key), []
        while len(sentences) < n and len(sentence) < 500:
            if not waiting:
                if key not in table:
                    break
                waiting.append(random.choice(table[key]))
                key = (*key[1:], waiting[0])
            sentence.append(waiting.pop(0))
            if ends_sentence(sentence[-1]):
                sentences.append(" ".join(sentence))
                sentence = []
    return sentences


def main():
    count = int(input("Number of files: "))
    texts = [Path(input("File: ")).read_text() for _ in range(count)]
    k = int(input("Order: "))
    table = build_dictionary(texts, k)
    starts = [tuple(text.split()[:k]) for text in texts]
    while True:
        for sentence in generate_sentences(table, starts, int(input("Sentences: "))):
            print(sentence)
        if input("More? ") != "y":
            break


if __name__ == "__main__":
    main()
