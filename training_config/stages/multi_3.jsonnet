// zoo://multi, with Spanish as it is written, and five more passes over the open genres of OntoGUM.
local run = import '../lib/run.libsonnet';

local corpora = [
  { corpus: 'ancora', weight: 150 },
  { path: 'ancora:train', variant: 'contractions', weight: 400 },
  { corpus: 'narc', weight: 170 },
  { corpus: 'gerdracor', weight: 90 },
  { corpus: 'openboek', weight: 45 },
  { corpus: 'rucor', weight: 55 },
  { corpus: 'litbank', weight: 40 },
  { corpus: 'gap', weight: 400 },
  { corpus: 'ontogum-open', weight: 420 },
  { corpus: 'gum-open', weight: 30 },
];

(import 'multi_2.jsonnet') + run.mixture(corpora, epoch_size=1800, batch_size=3) + {
  data_loader+: {
    documents_before: {
      ancora: 1217,
      narc: 521,
      gerdracor: 260,
      openboek: 98,
      rucor: 171,
      litbank: 70,
      gap: 350,
      ontogum_open: 330,
      gum_open: 67,
    },
  },
}
