// zoo://en-small. `python -m experiments.student_texts` writes its texts.jsonl.
[
  { label: ['texts.jsonl', 'gap:train'], teacher: 'zoo://en', output: 'labels.jsonl' },
  '../transformer_en_small_labels.jsonnet',
  '../transformer_en_small.jsonnet',
]
