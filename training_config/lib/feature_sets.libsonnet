// The rows of Table 1 in Kupriianova et al., grouped by the columns that they share.
local pair(names) = [{ type: name, size: 10, dropout: 0 } for name in names];

{
  morphology: ['gender', 'number', 'animacy'],
  strings_and_distance: pair(['exact_match', 'head_match', 'partial_match', 'mention_distance']),
  sentences_and_agreement: pair([
    'sentence_distance',
    'gender_match',
    'number_match',
    'animacy_match',
    'both_proper',
    'both_pronouns',
    'antecedent_pronoun',
    'anaphor_pronoun',
  ]),
}
