// zoo://en, on the labels of zoo://en-large, among gold and variants of gold.
local run = import '../training_config/lib/run.libsonnet';
local transformer = import '../training_config/lib/transformer.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 90 },
  { corpus: 'gum', weight: 25 },
  { corpus: 'litbank', weight: 80 },
  { corpus: 'gap', weight: 900 },
  { path: 'labels.jsonl', scheme: 'ontonotes', weight: 1720 },
  { path: 'ontogum:train', variant: 'other_genders', weight: 60 },
  { path: 'ontogum:train', variant: 'excerpts', copies: 10, weight: 805 },
  { path: 'ontogum:train', variant: 'defined_terms', copies: 4, weight: 120 },
];

(import '../training_config/transformer_en_mixed.jsonnet')
+ transformer.start_from('zoo://en', must_fit=true)
+ run.mixture(corpora, epoch_size=3800, batch_size=12)
+ {
  model+: { entity_scorer+: { clauses: true, names: true } },
  trainer+: {
    num_epochs: 1,
    optimizer+: { lr: 4e-4, parameter_groups: [[['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }]] },
    learning_rate_scheduler+: { warmup_steps: 20 },
    checkpointer+: { save_every_num_seconds: 600 },
    significant_bits: 6,
  },
}
