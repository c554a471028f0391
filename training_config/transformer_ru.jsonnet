// The recipe of zoo://ru.
local transformer = import 'lib/transformer.libsonnet';

transformer.on('rucor', transformer.xlm_roberta) {
  // Lemmas and tags come from the analyser, in training as in use: it reads nothing but words.
  dataset_reader+: { reanalyse: true },
  model+: {
    mention_embedders+: ['in_speech', 'word_class'],
    mention_proposer+: { max_width: 15, spans_per_word: 0.25 },
    pair_embedders: [
      'mention_distance',
      'sentence_distance',
      'nesting',
      'exact_match',
      'head_match',
      'partial_match',
      { type: 'gender_match', coordination: true },
      { type: 'number_match', coordination: true },
      'animacy_match',
      'direct_speech',
    ],
    crop: { max_words: 1200 },
  },
  trainer+: { num_epochs: 7 },
}
