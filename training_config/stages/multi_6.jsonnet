// zoo://multi, going on through each of its corpora at a lower rate.
(import 'multi_5.jsonnet') + {
  data_loader+: {
    documents_before: {
      ancora: 1667,
      ancora_contractions: 1200,
      narc: 1031,
      gerdracor: 530,
      openboek: 233,
      rucor: 336,
      litbank: 190,
      gap: 1550,
      ontogum_open: 1590,
      gum_open: 157,
    },
  },
  trainer+: { optimizer+: { lr: 2e-4 } },
}
