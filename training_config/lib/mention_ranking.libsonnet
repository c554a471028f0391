// Kupriianova et al. without the features: given mentions, a three-layer pair network, two stages.
local run = import 'run.libsonnet';

run.on('rucor') {
  dataset_reader+: { token_indexers: { words: { type: 'spelling', namespace: 'words', lemmas: true } } },
  model: {
    type: 'coref_zoo',
    text_field_embedder: { token_embedders: { words: { type: 'word_vectors', source: $.vectors } } },
    mention_proposer: 'given',
    candidate_selector: { type: 'nearest', count: 100 },
    antecedent_scorer: { type: 'pair_ffnn', hidden_dims: [500, 250, 100], dropout: 0.3, product: false },
    objectives: {
      pairs: 'pair_cross_entropy',
      ranking: { type: 'max_margin', false_new: 0.8, false_anaphor: 0.4, wrong_link: 1.0 },
    },
    crop: { max_words: 6000 },
  },
  stage:: run.trainer { validation_metric: '+bcub_f1' },
  trainer: {
    type: 'staged',
    stages: [
      { objectives: ['pairs'], trainer: $.stage { optimizer: { type: 'adam', lr: 1e-3 }, num_epochs: 2 } },
      { objectives: ['ranking'], trainer: $.stage { optimizer: { type: 'rmsprop', lr: 2e-4, alpha: 0.9 }, num_epochs: 4 } },
    ],
  },
}
