// zoo://ru-small, on the labels of zoo://ru-news, among gold and short excerpts of gold.
local run = import '../lib/run.libsonnet';
local transformer = import '../lib/transformer.libsonnet';

local corpora = [
  { corpus: 'rucoco', weight: 1000 },
  { corpus: 'rucor', weight: 100 },
  { path: 'ru_labels.jsonl', scheme: 'rucoco', weight: 3000 },
  { path: 'rucoco:train', variant: 'excerpts', weight: 900 },
];

(import '../transformer_ru_small.jsonnet')
+ transformer.start_from('zoo://ru-small', must_fit=true)
+ run.mixture(corpora, epoch_size=5000, batch_size=8)
+ {
  model+: { entity_scorer+: { clauses: true, names: true } },
  data_loader+: { documents_before: { rucoco: 8274, rucor: 318 } },
  trainer+: { num_epochs: 1, optimizer+: { lr: 7e-4 }, significant_bits: 6 },
}
