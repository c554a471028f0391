// Given mentions in Russian. It starts from zoo://ru, which has context, the analyser's lemmas and
// tags, direct speech and coordination, and retrains the layers above the encoder.
local transformer = import 'lib/transformer.libsonnet';

(import 'transformer_ru.jsonnet') + transformer.start_from('zoo://ru') + {
  model+: {
    mention_proposer: 'given',
    objectives: { links: 'marginal_likelihood' },
  },
  trainer+: {
    no_grad: ['adapters'],
    optimizer+: { lr: 5e-4 },
    learning_rate_scheduler+: { warmup_steps: 10 },
    num_epochs: 1,
    validation_metric: '+bcub_f1',
  },
}
