// Kupriianova et al., feature set II.
local rows = import 'lib/feature_sets.libsonnet';

(import 'lib/mention_ranking.libsonnet') {
  model+: {
    mention_embedders: ['head_word'] + rows.morphology,
    pair_embedders: rows.strings_and_distance + rows.sentences_and_agreement,
  },
}
