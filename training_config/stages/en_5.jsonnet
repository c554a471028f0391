// zoo://en, going on through the same corpora.
(import 'en_4.jsonnet') + {
  data_loader+: {
    documents_before: {
      ontogum: 190,
      gum: 60,
      litbank: 140,
      gap: 1000,
      labels: 2020,
      ontogum_other_genders: 110,
      ontogum_excerpts: 840,
      ontogum_defined_terms: 140,
    },
  },
  trainer+: {
    optimizer+: {
      lr: 6e-5,
      parameter_groups: [
        [['\\.adapters\\.'], { lr: 1.2e-4 }],
        [['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }],
      ],
    },
  },
}
