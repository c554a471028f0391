// zoo://en, going on at a lower rate, mostly on gold.
local run = import '../lib/run.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 130 },
  { corpus: 'gum', weight: 40 },
  { corpus: 'litbank', weight: 100 },
  { corpus: 'gap', weight: 400 },
  { path: 'labels.jsonl', scheme: 'ontonotes', weight: 300 },
  { path: 'ontogum:train', variant: 'other_genders', weight: 70 },
  { path: 'ontogum:train', variant: 'excerpts', copies: 10, weight: 400 },
  { path: 'ontogum:train', variant: 'defined_terms', copies: 4, weight: 60 },
];

(import 'en_3.jsonnet') + run.mixture(corpora, epoch_size=1500, batch_size=6) + {
  data_loader+: {
    documents_before: {
      ontogum: 60,
      gum: 20,
      litbank: 40,
      gap: 600,
      labels: 1720,
      ontogum_other_genders: 40,
      ontogum_excerpts: 440,
      ontogum_defined_terms: 80,
    },
  },
  trainer+: {
    optimizer+: {
      lr: 1e-4,
      parameter_groups: [
        [['\\.adapters\\.'], { lr: 2e-4 }],
        [['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }],
      ],
    },
  },
}
