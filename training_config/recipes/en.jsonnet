// zoo://en. The first stage is work for a GPU. docs/distillation.md says how the two files of text are made.
[
  '../transformer_en.jsonnet',
  '../transformer_en_mixed.jsonnet',
  { label: ['wikinews.jsonl', 'gap:train', 'texts.jsonl'], teacher: 'zoo://en-large', output: 'labels.jsonl' },
  '../stages/en_3.jsonnet',
  '../stages/en_4.jsonnet',
  '../stages/en_5.jsonnet',
]
