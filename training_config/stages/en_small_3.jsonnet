// zoo://en-small, with one more pass over its labels, among gold and variants of gold.
local run = import '../lib/run.libsonnet';
local transformer = import '../lib/transformer.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 444 },
  { corpus: 'gum', weight: 100 },
  { corpus: 'litbank', weight: 160 },
  { corpus: 'gap', weight: 2000 },
  { path: 'labels.jsonl', scheme: 'ontonotes', weight: 3400 },
  { path: 'ontogum:train', variant: 'other_genders', weight: 296 },
  { path: 'ontogum:train', variant: 'excerpts', copies: 10, weight: 1400 },
  { path: 'ontogum:train', variant: 'defined_terms', copies: 4, weight: 200 },
];

(import '../transformer_en_small.jsonnet')
+ transformer.start_from('zoo://en-small', must_fit=true)
+ run.mixture(corpora, epoch_size=8000, batch_size=8)
+ { trainer+: { num_epochs: 1, optimizer+: { lr: 7e-4 }, significant_bits: 6 } }
