// zoo://en-small. docs/distillation.md says how its two files of text are made.
[
  { label: ['wikinews.jsonl', 'gap:train', 'texts.jsonl'], teacher: 'zoo://en-large', output: 'labels.jsonl' },
  '../transformer_en_small_labels.jsonnet',
  '../transformer_en_small.jsonnet',
  '../stages/en_small_3.jsonnet',
]
