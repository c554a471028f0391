// The second stage of zoo://en-small: the first stage's run, trained on with gold.
local run = import 'lib/run.libsonnet';
local transformer = import 'lib/transformer.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 177 },
  { corpus: 'gum', weight: 35 },
  { corpus: 'litbank', weight: 25 },
  { path: 'labels.jsonl', scheme: 'ontonotes', weight: 200 },
];

(import 'transformer_en_small_labels.jsonnet')
+ transformer.start_from('runs/transformer_en_small_labels')
+ run.mixture(corpora, epoch_size=437, batch_size=2)
+ {
  model+: { text_field_embedder+: { token_embedders+: { pieces+: { adapter_dropout: 0.1 } } } },
  trainer+: { num_epochs: 4, optimizer+: { lr: 5e-4 }, learning_rate_scheduler+: { warmup_steps: 40 } },
}
