"""The tagger's fitted constants: one set for all languages. Costs are in nats.

`python -m tests.benchmarks.refit_tagger --write` fits them on the tuning halves, and rewrites the
numbers here. Without `--write` it shows what each is worth. Its optimum is flat, so some are
rounded or set a step away, where that keeps the tests' sentences right.
"""

# The evidence of a short word, or of one Han character, is too sure, and counts for this share.
SHORT_TRUST = 0.75
HAN_TRUST = 0.75

# Labelling. The cost of changing the clause's language: between words, and at punctuation.
SWITCH = 2.3
SWITCH_AT_PUNCTUATION = 1.0
# The cost of borrowing one word: from a language of wider use, from any other, and on top of
# either for a word of one or two letters.
BORROW_WIDER = 1.45
BORROW_OTHER = 3.7
BORROW_SHORT = 1.35
# Borrowing from a language goes as its share of the passage to this power.
BORROW_BY_SHARE = 0.35
# A language of wider use has the better model, and so wins odd words by chance: each costs it this.
WIDER_HANDICAP = 1.05
# But a word of its lexicon is more likely a loan the longer it is, and the more it is its own.
LOAN_LENGTH = 2.4
LOAN_PER_LEAD = 0.2
# The languages' shares start even, with the weight of this many words.
SHARE_WORDS = 4.0
# A language with a smaller share than this is only quoted, and names say less for it.
QUOTED_SHARE = 0.08

# Choosing the languages. The most that each letter of a name says, and how much a name and a
# repeated word count.
NAME_PER_LETTER = 1.5
NAME_TRUST = 0.42
REPEAT_TRUST = 0.4
# Thin models are flat and win odd words by chance, so each word pays this share of the prior.
PRIOR_PER_WORD = 0.25
# Each end of a stretch of the new language costs this, unless it is at punctuation.
STRETCH = 1.5
# A long text offers chance more places, so a language pays this for each e-fold of length.
TOLL = 2.25
# What a language must gain to enter: a stranger, with a multiple of its -ln prior on top; one that
# is spoken beside a language already there; the catalogue's guest; and one that `identify`, earlier
# text or labels have shown.
ENTRY_STRANGER = 9.0
ENTRY_PER_PRIOR = 5.0
ENTRY_NEAR = 6.7
ENTRY_GUEST = 5.0
ENTRY_KNOWN = 2.5
# Chat borrows more than edited text: one sign of it takes this off the guest's entry.
INFORMAL = 6.5

# Words in none of the caller's languages: the lead that they need, each and all together. The
# second total holds when `identify` too finds none of them.
OUTSIDER_HANDICAP = 2.25
OUTSIDER = 16.0
OUTSIDER_IN_DOUBT = 8.0

# Mixed words. Lists hold few loans with affixes, so these are this much likelier than they say.
LOANS_UNLISTED = 1.5
# How much likelier the stem must be in its lender than in its host, and than in the background if
# it is in no lexicon.
FOREIGN_STEM = 2.0
PLAIN_STEM = 8.0
# If the text has no other word of the lender, a loan costs this more, and a word is tried only if
# its host leads the background by less than this.
ABSENT_LENDER = 7.0
ODD_WORD = 3.0

# Learning. The script leaves these alone: they come from cross-validation on the labelled sets.
# The model is worth this many labelled words of each language, and this many transitions.
MODEL_WORDS = 10.0
MODEL_TRANSITIONS = 300.0
# How much it counts that a new word is spelt like labelled ones.
LIKENESS_TRUST = 0.6
