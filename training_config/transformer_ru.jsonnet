// The first stage of zoo://ru and zoo://ru-news: from the bare encoder, on one corpus.
local transformer = import 'lib/transformer.libsonnet';

transformer.on('rucor', transformer.xlm_roberta) + transformer.deep + {
  // Lemmas and tags come from the analyser, in training as in use: it reads nothing but words.
  dataset_reader+: { reanalyse: true },
  model+: {
    mention_embedders+: ['in_speech', 'word_class'],
    mention_proposer+: { max_width: 20, spans_per_word: 0.35 },
    candidate_selector+: { lemmas: true, name_bonus: 3 },
    pair_embedders: [
      'mention_distance',
      'sentence_distance',
      'nesting',
      'exact_match',
      'head_match',
      'partial_match',
      'gender_match',
      'number_match',
      'animacy_match',
      'direct_speech',
    ],
  },
  trainer+: { num_epochs: 20 },
}
