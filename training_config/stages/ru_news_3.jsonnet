// zoo://ru-news, into its second pass over RuCoCo, with the adapters of eight layers in training.
(import 'ru_news_2.jsonnet') + {
  model+: {
    entity_scorer+: { clauses: true },
    // Few texts are read twice, so a cache would gain little.
    text_field_embedder+: { token_embedders+: { pieces+: { fixed_layers: 4, cache: false } } },
  },
  data_loader+: { documents_before: { rucoco: 1523, rucor: 127 }, epoch_size: 1950 },
  trainer+: { optimizer+: { lr: 5e-4 }, significant_bits: 6 },
}
