// The head of zoo://en, moved onto roberta-large and trained for one pass over OntoGUM.
local run = import 'lib/run.libsonnet';
local transformer = import 'lib/transformer.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 177 },
  { corpus: 'gum', weight: 18 },
  { corpus: 'litbank', weight: 15 },
  { corpus: 'gap', weight: 390 },
];

(import 'transformer_en_mixed.jsonnet')
+ transformer.start_from('zoo://en', must_fit=true)
+ transformer.with_encoder(transformer.roberta_large, frozen_layers=14, last_layer=20)
+ run.mixture(corpora, epoch_size=600, batch_size=3)
+ {
  trainer+: {
    num_epochs: 1,
    optimizer+: {
      lr: 2e-4,
      parameter_groups: [
        [['\\.adapters\\.'], { lr: 8e-4 }],
        [['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }],
      ],
    },
    learning_rate_scheduler+: { warmup_steps: 12 },
    checkpointer+: { save_every_num_seconds: 600 },
  },
}
