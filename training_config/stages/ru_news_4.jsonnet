// zoo://ru-news, to the end of its second pass over RuCoCo.
(import 'ru_news_3.jsonnet') + {
  data_loader+: { documents_before: { rucoco: 3323, rucor: 277 }, epoch_size: 2405 },
  trainer+: { optimizer+: { lr: 4e-4 } },
}
