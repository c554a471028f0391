// Lee et al. 2017: a feed-forward network scores each pair of mentions.
(import 'lib/end_to_end.libsonnet') {
  model+: {
    antecedent_scorer: { type: 'pair_ffnn' },
  },
}
