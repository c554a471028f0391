// zoo://ru-small.
[
  '../transformer_ru_small.jsonnet',
  { label: ['rucor:train', 'rucoco:train'], teacher: 'zoo://ru-news', output: 'ru_labels.jsonl' },
  '../stages/ru_small_2.jsonnet',
  '../stages/ru_small_3.jsonnet',
]
