// The recipe of zoo://ru: zoo://ru-1 as it is, under an entity scorer that learns from RuCor.
local transformer = import 'lib/transformer.libsonnet';

(import 'transformer_ru.jsonnet') + transformer.continue_from('zoo://ru-1') + {
  trainer+: { no_grad: ['^(?!entity_scorer)'], num_epochs: 2 },
}
