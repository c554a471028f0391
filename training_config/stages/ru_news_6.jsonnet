// zoo://ru-news, with an entity scorer that also compares the parts of names.
local run = import '../lib/run.libsonnet';

local corpora = [
  { corpus: 'rucoco', weight: 900 },
  { corpus: 'rucor', weight: 90 },
  { path: 'rucoco:train', variant: 'excerpts', copies: 2, weight: 1860 },
  { path: 'rucoco:train', variant: 'defined_terms', weight: 250 },
];

(import 'ru_news_5.jsonnet') + run.mixture(corpora, epoch_size=3100, batch_size=5) + {
  model+: { entity_scorer+: { names: true } },
  data_loader+: {
    documents_before: { rucoco: 6923, rucor: 582, rucoco_excerpts: 2100, rucoco_defined_terms: 300 },
  },
  trainer+: { optimizer+: { lr: 2e-4 } },
}
