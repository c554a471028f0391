// zoo://en-books, on whole novels that zoo://en-large has labelled, among LitBank's gold.
local run = import '../lib/run.libsonnet';
local transformer = import '../lib/transformer.libsonnet';

local corpora = [
  { corpus: 'litbank', weight: 80 },
  { path: 'book_labels.jsonl', scheme: 'litbank', weight: 200 },
];

(import '../transformer_en_books.jsonnet')
+ transformer.start_from('zoo://en-books', must_fit=true)
+ run.mixture(corpora, epoch_size=280)
+ {
  model+: {
    entity_scorer+: { clauses: true, names: true },
    // No text is read twice, so a cache would gain nothing.
    text_field_embedder+: { token_embedders+: { pieces+: { fixed_layers: 2, cache: false } } },
  },
  trainer+: {
    num_epochs: 1,
    optimizer+: { lr: 4e-4, parameter_groups: [[['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }]] },
    checkpointer+: { save_every_num_seconds: 600 },
    significant_bits: 6,
  },
}
