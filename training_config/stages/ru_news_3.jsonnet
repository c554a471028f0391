// zoo://ru-news, on the rest of its first pass over RuCoCo, with a weight for a clause's subject.
(import 'ru_news_2.jsonnet') + {
  model+: { entity_scorer+: { clauses: true } },
  data_loader+: { documents_before: { rucoco: 1523, rucor: 127 }, epoch_size: 1338 },
}
