// Kupriianova et al., feature set I.
local rows = import 'lib/feature_sets.libsonnet';

(import 'lib/mention_ranking.libsonnet') {
  model+: {
    mention_embedders: ['head_word', 'mean'] + rows.morphology,
    pair_embedders: rows.strings_and_distance,
  },
}
