// zoo://en-large, with more novels and more excerpts, some of which define terms.
local run = import '../lib/run.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 146 },
  { corpus: 'gum', weight: 34 },
  { corpus: 'litbank', weight: 125 },
  { corpus: 'gap', weight: 710 },
  { path: 'ontogum:train', variant: 'other_genders', weight: 45 },
  { path: 'ontogum:train', variant: 'excerpts', copies: 10, weight: 740 },
  { path: 'ontogum:train', variant: 'defined_terms', copies: 4, weight: 180 },
];

(import 'en_large_3.jsonnet') + run.mixture(corpora, epoch_size=1980, batch_size=6) + {
  data_loader+: {
    documents_before: { ontogum: 679, gum: 145, litbank: 151, gap: 2090, ontogum_other_genders: 251 },
  },
  trainer+: { optimizer+: { lr: 2e-4 } },
}
