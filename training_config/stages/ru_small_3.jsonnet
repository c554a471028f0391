// zoo://ru-small, going on at a lower rate, on gold and its excerpts.
local run = import '../lib/run.libsonnet';

local corpora = [
  { corpus: 'rucoco', weight: 2800 },
  { corpus: 'rucor', weight: 120 },
  { path: 'rucoco:train', variant: 'excerpts', weight: 580 },
];

(import 'ru_small_2.jsonnet') + run.mixture(corpora, epoch_size=3500, batch_size=8) + {
  data_loader+: { documents_before: { rucoco: 9274, rucor: 418, rucoco_excerpts: 900 } },
  trainer+: { optimizer+: { lr: 3e-4 } },
}
