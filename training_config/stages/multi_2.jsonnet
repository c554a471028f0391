// zoo://multi, on the next 1,500 documents.
local transformer = import '../lib/transformer.libsonnet';

(import 'multi_1.jsonnet') + transformer.start_from('zoo://multi', must_fit=true) + {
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
    epoch_size: 1500,
  },
  trainer+: { optimizer+: { lr: 4e-4 }, checkpointer+: { save_every_num_seconds: 600 } },
}
