// zoo://en, on the labels of zoo://en-large, among gold and variants of gold, with every adapter in training.
local run = import '../lib/run.libsonnet';
local transformer = import '../lib/transformer.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 60 },
  { corpus: 'gum', weight: 20 },
  { corpus: 'litbank', weight: 40 },
  { corpus: 'gap', weight: 600 },
  { path: 'labels.jsonl', scheme: 'ontonotes', weight: 1720 },
  { path: 'ontogum:train', variant: 'other_genders', weight: 40 },
  { path: 'ontogum:train', variant: 'excerpts', copies: 10, weight: 440 },
  { path: 'ontogum:train', variant: 'defined_terms', copies: 4, weight: 80 },
];

(import '../transformer_en_mixed.jsonnet')
+ transformer.start_from('zoo://en', must_fit=true)
+ run.mixture(corpora, epoch_size=3000, batch_size=10)
+ {
  model+: {
    decoder+: { drop_rivals: true },
    entity_scorer+: { clauses: true, names: true },
    text_field_embedder+: { token_embedders+: { pieces+: { fixed_layers: 0 } } },
  },
  trainer+: {
    num_epochs: 1,
    optimizer+: {
      lr: 2e-4,
      parameter_groups: [
        [['\\.adapters\\.'], { lr: 4e-4 }],
        [['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }],
      ],
    },
    learning_rate_scheduler+: { warmup_steps: 20 },
    checkpointer+: { save_every_num_seconds: 600 },
    significant_bits: 6,
  },
}
