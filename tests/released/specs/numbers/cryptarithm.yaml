title: Cryptarithm
about: >
  Give each letter a digit of its own, so that the words add up to the total. A word of two letters
  or more does not start with 0, and a digit in a word stands for itself.

parameters:
  words: {type: list of word, default: [CLEW, WOOL], goes_with: total}
  total: {type: word, default: CRETE, goes_with: words}
  base: {default: 10, min: 2}

define:
  letters: distinct(x for word in words + [total] for x in split(word) if x not in 0..9)
  digits(word): (x if x in 0..9 else digit[x]) for x in split(word)
  value(word): sum(d * base ** (i - 1) for i, d in enumerate(reversed(digits(word))))

variables:
  digit: {over: letters, domain: 0..base - 1}

constraints:
  the letters differ: all_different(digit)
  no word starts with 0:
    for: word in words + [total]
    if: len(word) > 1
    require: first(digits(word)) > 0
  the sum is right: sum(value(word) for word in words) == value(total)

show:
  the sum: ([word, value(word)] for word in words + [total])
  letters: digit

expect:
  - unique: true
  - with: {words: [SEND, MORE], total: MONEY}
    unique: true
    holds: value(total) == 10652
