// zoo://en-large, going on through its corpora at a lower rate.
(import 'en_large_5.jsonnet') + {
  model+: { decoder+: { drop_rivals: true } },
  data_loader+: {
    documents_before: {
      ontogum: 971,
      gum: 213,
      litbank: 401,
      gap: 3510,
      ontogum_other_genders: 341,
      ontogum_excerpts: 1480,
      ontogum_defined_terms: 360,
    },
  },
  trainer+: { optimizer+: { lr: 1e-4 } },
}
