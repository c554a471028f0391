// The second stage of zoo://ru: only the entity scorer learns, from RuCor.
local transformer = import 'lib/transformer.libsonnet';

(import 'transformer_ru.jsonnet') + transformer.continue_from('zoo://ru') + {
  trainer+: { no_grad: ['^(?!entity_scorer)'], num_epochs: 2 },
}
