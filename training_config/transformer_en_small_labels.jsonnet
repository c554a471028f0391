// The first stage of zoo://en-small: from the bare encoder, on what `coref-zoo label` wrote.
local run = import 'lib/run.libsonnet';
local student = import 'lib/student.libsonnet';

local corpora = [
  { path: 'labels.jsonl', scheme: 'ontonotes', weight: 24 },
  // A little gold, for the other schemes and the entity types.
  { corpus: 'ontogum', weight: 1 },
  { corpus: 'gum', weight: 0.4 },
  { corpus: 'litbank', weight: 0.4 },
];

(import 'transformer_en_mixed.jsonnet')
+ student.on(student.minilm, rank=32)
+ student.with_capitals
+ run.mixture(corpora, epoch_size=2600, batch_size=3)
+ {
  model+: { initializer:: null },
  trainer+: { num_epochs: 3 },
}
