// zoo://en-large, going on through its corpora, with an entity scorer that compares the parts of names.
(import 'en_large_4.jsonnet') + {
  model+: { entity_scorer+: { names: true } },
  data_loader+: {
    documents_before: {
      ontogum: 825,
      gum: 179,
      litbank: 276,
      gap: 2800,
      ontogum_other_genders: 296,
      ontogum_excerpts: 740,
      ontogum_defined_terms: 180,
    },
  },
}
