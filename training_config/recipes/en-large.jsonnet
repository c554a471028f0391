// zoo://en-large, on roberta-large. It starts with the head of zoo://en.
(import 'en.jsonnet') + [
  '../transformer_en_large.jsonnet',
  '../stages/en_large_2.jsonnet',
  '../stages/en_large_3.jsonnet',
  '../stages/en_large_4.jsonnet',
  '../stages/en_large_5.jsonnet',
  '../stages/en_large_6.jsonnet',
]
