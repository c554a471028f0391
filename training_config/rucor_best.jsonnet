// Given mentions in Russian, with the settings of transformer_ru: a transformer for context, the analyser's
// lemmas and tags, and direct speech.
(import 'transformer_ru.jsonnet') {
  model+: {
    mention_proposer: 'given',
    candidate_selector+: { name_bonus: 0 },
    objectives: { links: 'marginal_likelihood' },
  },
  trainer+: {
    moving_average: { type: 'exponential', decay: 0.997 },
    validation_metric: '+bcub_f1',
  },
}
