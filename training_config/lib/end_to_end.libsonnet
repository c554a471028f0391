// Lee et al. 2017 without its antecedent scorer. Zhang et al. 2018 keep all of this.
local run = import 'run.libsonnet';

run.on('sample') {
  dataset_reader+: {
    token_indexers: {
      words: { type: 'spelling', namespace: 'words' },
      characters: { type: 'spelling' },
    },
  },
  model: {
    type: 'coref_zoo',
    text_field_embedder: {
      token_embedders: {
        words: { type: 'word_vectors', source: $.vectors, length: 8 },
        characters: { type: 'character_cnn', embedding_dim: 8, num_filters: 50, widths: [3, 4, 5] },
      },
    },
    lexical_dropout: 0.5,
    context_layer: { type: 'lstm', hidden_size: 200, bidirectional: true },
    dropout: 0.2,
    // Unless set, networks have two layers of 150, features a size of 20, and both a dropout of 0.2.
    mention_embedders: ['endpoints', 'head_attention', 'width'],
    mention_proposer: { type: 'spans', max_width: 10, spans_per_word: 0.4 },
    candidate_selector: { type: 'nearest', count: 250 },
    pair_embedders: [
      'mention_distance',
      // Now and then withheld, which the papers do not do, so that text without them works too.
      { type: 'speaker', withheld: 0.1 },
      { type: 'genre', withheld: 0.1 },
    ],
    objectives: { links: 'marginal_likelihood' },
    crop: { max_sentences: 50, max_words: 3000 },
  },
  trainer: run.trainer {
    optimizer: { type: 'adam', lr: 1e-3 },
    learning_rate_scheduler: { type: 'stepwise_decay', factor: 0.999, steps: 100 },
    // Ours: dev scores and the saved weights come from a running average of the weights.
    moving_average: { type: 'exponential', decay: 0.998 },
    // 70 epochs of OntoNotes are the papers' 200,000 steps.
    num_epochs: if $.corpus == 'conll2012' then 70 else 30,
    patience: if $.corpus == 'sample' then 30 else 10,
  },
}
