// Three more passes over OntoGUM, with adapters on ten layers and with variants of the documents.
local run = import '../lib/run.libsonnet';
local transformer = import '../lib/transformer.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 118 },
  { corpus: 'gum', weight: 30 },
  { corpus: 'litbank', weight: 32 },
  { corpus: 'gap', weight: 400 },
  { path: 'ontogum:train', variant: 'other_genders', weight: 59 },
  { path: 'ontogum:train', variant: 'excerpts', copies: 5, weight: 161 },
];

(import '../transformer_en_large.jsonnet')
+ transformer.start_from('runs/transformer_en_large', must_fit=true)
+ transformer.with_encoder(transformer.roberta_large, frozen_layers=10, last_layer=20)
+ run.mixture(corpora, epoch_size=2400, batch_size=4)
+ {
  model+: { entity_scorer+: { clauses: true } },
  data_loader+: { documents_before: { ontogum: 177, gum: 18, litbank: 15, gap: 390 } },
  trainer+: {
    optimizer+: {
      lr: 3e-4,
      parameter_groups: [
        [['\\.adapters\\.'], { lr: 6e-4 }],
        [['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }],
      ],
    },
    learning_rate_scheduler+: { warmup_steps: 25 },
    significant_bits: 6,
  },
}
