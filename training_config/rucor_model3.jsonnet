// Kupriianova et al., feature set III.
local rows = import 'lib/feature_sets.libsonnet';

(import 'lib/mention_ranking.libsonnet') {
  model+: {
    mention_embedders: rows.morphology,
    pair_embedders: ['head_cosine'] + rows.strings_and_distance + rows.sentences_and_agreement,
  },
}
