// The recipe of zoo://ru.
local transformer = import 'lib/transformer.libsonnet';

transformer.on('rucor', transformer.xlm_roberta) {
  // Lemmas and tags come from the analyser, in training as in use: it reads nothing but words.
  dataset_reader+: { reanalyse: true },
  model+: {
    mention_embedders+: ['in_speech'],
    mention_proposer+: { max_width: 15, spans_per_word: 0.25 },
    pair_embedders: [
      'mention_distance',
      'sentence_distance',
      'nesting',
      'exact_match',
      'head_match',
      'partial_match',
      'gender_match',
      'number_match',
      'direct_speech',
    ],
  },
}
