// zoo://multi, going on through each of its corpora.
(import 'multi_3.jsonnet') + {
  data_loader+: {
    documents_before: {
      ancora: 1367,
      ancora_contractions: 400,
      narc: 691,
      gerdracor: 350,
      openboek: 143,
      rucor: 226,
      litbank: 110,
      gap: 750,
      ontogum_open: 750,
      gum_open: 97,
    },
  },
}
