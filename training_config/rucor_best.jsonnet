// Given mentions in Russian: Model II, with remedies for the errors that its paper describes.
local rows = import 'lib/feature_sets.libsonnet';
local transformer = import 'lib/transformer.libsonnet';

transformer.on('rucor', transformer.xlm_roberta) {
  dataset_reader+: { reanalyse: true },
  model+: {
    text_field_embedder+: { token_embedders+: { pieces+: { tuning: 'frozen', last_layer: 6 } } },
    mention_embedders: ['endpoints', 'head_word', 'width', 'in_speech'] + rows.morphology,
    mention_proposer: 'given',
    pair_embedders: ['direct_speech', 'nesting'] + [
      row { size: 20, dropout: 0.1 } for row in rows.strings_and_distance + rows.sentences_and_agreement
    ],
    objectives: { links: 'marginal_likelihood' },
  },
  trainer+: { validation_metric: '+bcub_f1', num_epochs: 6 },
}
