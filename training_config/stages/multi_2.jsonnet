// zoo://multi, with more English and with the adapters of eight layers in training.
local run = import '../lib/run.libsonnet';
local transformer = import '../lib/transformer.libsonnet';

local corpora = [
  { corpus: 'ancora', weight: 680 },
  { corpus: 'narc', weight: 220 },
  { corpus: 'gerdracor', weight: 110 },
  { corpus: 'openboek', weight: 45 },
  { corpus: 'rucor', weight: 65 },
  { corpus: 'litbank', weight: 30 },
  { corpus: 'gap', weight: 200 },
  { corpus: 'ontogum-open', weight: 225 },
  { corpus: 'gum-open', weight: 25 },
];

(import 'multi_1.jsonnet')
+ transformer.start_from('zoo://multi', must_fit=true)
+ run.mixture(corpora, epoch_size=1600, batch_size=2)
+ {
  model+: { text_field_embedder+: { token_embedders+: { pieces+: { fixed_layers: 4 } } } },
  data_loader+: {
    documents_before: {
      ancora: 537,
      narc: 301,
      gerdracor: 150,
      openboek: 53,
      rucor: 106,
      litbank: 40,
      gap: 150,
      ontogum_open: 105,
      gum_open: 42,
    },
  },
  trainer+: { checkpointer+: { save_every_num_seconds: 600 }, significant_bits: 6 },
}
