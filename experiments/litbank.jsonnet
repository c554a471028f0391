// An English model, trained on to find singletons too. Run it with COREF_CORPUS=litbank.
local transformer = import '../training_config/lib/transformer.libsonnet';

(import '../training_config/transformer_en.jsonnet') + transformer.start_from('zoo://en') + {
  model+: { decoder+: { singletons: true }, candidate_selector+: { name_bonus: 0 } },
  trainer+: { num_epochs: 6 },
}
