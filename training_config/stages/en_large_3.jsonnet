// One more pass over OntoGUM, at a lower rate.
local transformer = import '../lib/transformer.libsonnet';

(import 'en_large_2.jsonnet') + transformer.start_from('zoo://en-large', must_fit=true) + {
  data_loader+: {
    documents_before: {
      ontogum: 531,
      gum: 108,
      litbank: 111,
      gap: 1590,
      ontogum_other_genders: 177,
      ontogum_excerpts: 483,
    },
    epoch_size: 1000,
  },
  trainer+: {
    optimizer+: {
      lr: 1.5e-4,
      parameter_groups: [
        [['\\.adapters\\.'], { lr: 4e-4 }],
        [['^entity_scorer'], { lr: 2e-3, weight_decay: 0 }],
      ],
    },
    learning_rate_scheduler+: { warmup_steps: 12 },
  },
}
