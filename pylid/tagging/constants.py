"""The tagger's fitted constants: one set for all languages. Costs are in nats.

`python -m tests.benchmarks.refit_tagger --write` fits them on the tuning halves, and rewrites the
numbers here. Without `--write` it shows what each is worth.
"""

# Evidence. That of a short or an unlisted word is too sure, and counts for this share.
SHORT_TRUST = 0.75
RARE_TRUST = 0.7
HAN_TRUST = 0.75

# Labelling. The cost of changing the clause's language: between words, and at punctuation.
SWITCH = 2.5
SWITCH_AT_PUNCTUATION = 0.8
# The cost of borrowing one word: from a language of wider use, from any other, and on top of
# either for a word of one or two letters.
BORROW_WIDER = 1.0
BORROW_OTHER = 3.0
BORROW_SHORT = 1.6
# Borrowing from a language goes as its share of the passage to this power.
BORROW_BY_SHARE = 0.5
# A long word that a local list shares with a wider language's is a loan; a short one is chance.
LOAN_LEAN = 0.4
# The languages' shares start even, with the weight of this many words.
SHARE_WORDS = 4.0
# A language with a smaller share than this is only quoted, and names say less for it.
QUOTED_SHARE = 0.08

# Choosing the languages. The most that a word says for a new language, and against it.
MOST_FOR = 12.5
MOST_AGAINST = 4.5
# A word that repeats is not as many witnesses, and counts for this share.
REPEAT_TRUST = 0.7
# Any text has slips and slang: no word is much less likely than under the background, or than
# so many random letters.
BELOW_BACKGROUND = 4.69
RANDOM_WORD = 8.0
RANDOM_LETTER = 2.5
# Each word must do this much better in the new language, or close relatives would trade words.
HANDICAP = 0.4
# How much a capitalised word counts: first in its sentence, alone, in a run of them, and alone
# where nouns have capitals.
OPENING_TRUST = 0.4
NAME_TRUST = 0.25
IN_NAME_TRUST = 0.06
NOUN_TRUST = 0.5
# Each end of a stretch of the new language costs this, or this at punctuation or a sentence's end.
STRETCH = 1.5
STRETCH_AT_BREAK = 0.4
# A long text offers chance more places, so each sentence pays this for each e-fold of length.
TOLL = 1.5
# Thin models are flat and win odd words by chance, so each word pays this share of the prior.
PRIOR_PER_WORD = 0.2
# What a language must gain to enter, plus a multiple of its -ln prior: a stranger, and one that is
# spoken beside a language already there.
ENTRY_STRANGER = 8.0
ENTRY_PER_PRIOR = 1.2
ENTRY_NEAR = 6.25
ENTRY_NEAR_PER_PRIOR = 0.3
# The same for the catalogue's guest, and for one that `identify`, earlier text or labels show.
ENTRY_GUEST = 1.0
ENTRY_KNOWN = 3.75

# Words in none of the caller's languages: the lead that they need, each and all together. The
# second total holds when `identify` too finds none of them.
OUTSIDER_HANDICAP = 2.0
OUTSIDER = 14.0
OUTSIDER_IN_DOUBT = 6.0

# Mixed words. What a loan costs beyond its affix, and how much likelier its stem must be abroad.
BLEND = 0.5
FOREIGN_STEM = 3.0
# The same two again, for a stem from a language that the text has no other word of.
ABSENT_LENDER = 3.0
ODD_WORD = 3.0

# Learning. The model is worth this many labelled words of each language, and this many transitions.
MODEL_WORDS = 30.0
MODEL_TRANSITIONS = 300.0
# How much it counts that a new word is spelt like labelled ones.
LIKENESS_TRUST = 0.4
