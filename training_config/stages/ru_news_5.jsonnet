// zoo://ru-news, into its third pass over RuCoCo, with short excerpts under new names or terms.
local run = import '../lib/run.libsonnet';

local corpora = [
  { corpus: 'rucoco', weight: 1380 },
  { corpus: 'rucor', weight: 120 },
  { path: 'rucoco:train', variant: 'excerpts', weight: 2100 },
  { path: 'rucoco:train', variant: 'defined_terms', weight: 300 },
];

(import 'ru_news_4.jsonnet') + run.mixture(corpora, epoch_size=3900, batch_size=5) + {
  data_loader+: { documents_before: { rucoco: 5543, rucor: 462 } },
  trainer+: { optimizer+: { lr: 3e-4 } },
}
