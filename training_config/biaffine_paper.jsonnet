// Zhang et al. 2018: a biaffine antecedent scorer, and a loss for mention detection.
(import 'lib/end_to_end.libsonnet') {
  model+: {
    antecedent_scorer: { type: 'biaffine' },
    objectives+: { mentions: { type: 'detection', weight: 0.1 } },
  },
}
