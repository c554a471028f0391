// The large English model's second pass over OntoGUM, with a weight for a clause's subject.
local transformer = import '../lib/transformer.libsonnet';

(import '../transformer_en_large.jsonnet')
+ transformer.start_from('runs/transformer_en_large', must_fit=true)
+ {
  model+: { entity_scorer+: { clauses: true } },
  data_loader+: { documents_before: { ontogum: 177, gum: 18, litbank: 15, gap: 390 } },
}
