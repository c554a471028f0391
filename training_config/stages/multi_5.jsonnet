// zoo://multi, going on through each of its corpora.
(import 'multi_4.jsonnet') + {
  data_loader+: {
    documents_before: {
      ancora: 1517,
      ancora_contractions: 800,
      narc: 861,
      gerdracor: 440,
      openboek: 188,
      rucor: 281,
      litbank: 150,
      gap: 1150,
      ontogum_open: 1170,
      gum_open: 127,
    },
  },
}
