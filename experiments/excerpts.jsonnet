// zoo://ru-small, trained on with short excerpts whose people have new names.
local run = import '../training_config/lib/run.libsonnet';
local transformer = import '../training_config/lib/transformer.libsonnet';

local corpora = [
  { corpus: 'rucoco', weight: 280 },
  { corpus: 'rucor', weight: 20 },
  { path: 'rucoco:train', variant: 'excerpts', weight: 1100 },
  { path: 'rucor:train', variant: 'excerpts', weight: 100 },
];

(import '../training_config/transformer_ru_small.jsonnet')
+ transformer.start_from('zoo://ru-small', must_fit=true)
+ run.mixture(corpora, epoch_size=1500, batch_size=15)
+ {
  model+: { entity_scorer+: { clauses: true } },
  trainer+: {
    num_epochs: 1,
    optimizer+: { lr: 2e-4, parameter_groups: [[['^entity_scorer'], { lr: 5e-3, weight_decay: 0 }]] },
    learning_rate_scheduler+: { warmup_steps: 10 },
  },
}
