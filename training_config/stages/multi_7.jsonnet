// zoo://multi, going on through its corpora at a lower rate, with variants of the English documents.
local run = import '../lib/run.libsonnet';

local corpora = [
  { corpus: 'ancora', weight: 150 },
  { path: 'ancora:train', variant: 'contractions', weight: 400 },
  { corpus: 'narc', weight: 170 },
  { corpus: 'gerdracor', weight: 90 },
  { corpus: 'openboek', weight: 45 },
  { corpus: 'rucor', weight: 55 },
  { corpus: 'litbank', weight: 40 },
  { corpus: 'gap', weight: 600 },
  { corpus: 'ontogum-open', weight: 200 },
  { corpus: 'gum-open', weight: 30 },
  { path: 'ontogum-open:train', variant: 'other_genders', weight: 120 },
  { path: 'ontogum-open:train', variant: 'excerpts', copies: 10, weight: 500 },
];

(import 'multi_6.jsonnet') + run.mixture(corpora, epoch_size=2400, batch_size=5) + {
  data_loader+: {
    documents_before: {
      ancora: 1817,
      ancora_contractions: 1600,
      narc: 1201,
      gerdracor: 620,
      openboek: 278,
      rucor: 391,
      litbank: 230,
      gap: 1950,
      ontogum_open: 2010,
      gum_open: 187,
    },
  },
  model+: { decoder+: { drop_rivals: true } },
  trainer+: { optimizer+: { lr: 1.5e-4 } },
}
