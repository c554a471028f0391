// zoo://ru-news, on the next 1,000 documents of RuCoCo and RuCor.
local transformer = import '../lib/transformer.libsonnet';

(import '../transformer_ru_news.jsonnet') + transformer.start_from('zoo://ru-news', must_fit=true) + {
  data_loader+: { documents_before: { rucoco: 600, rucor: 50 }, epoch_size: 1000, batch_size: 2 },
  trainer+: {
    optimizer+: { lr: 4e-4, parameter_groups: [[['^entity_scorer'], { lr: 5e-3, weight_decay: 0 }]] },
  },
}
