// zoo://en-large, on roberta-large. Its first two stages are those of zoo://en.
[
  '../transformer_en.jsonnet',
  '../transformer_en_mixed.jsonnet',
  '../transformer_en_large.jsonnet',
  '../stages/en_large_2.jsonnet',
  '../stages/en_large_3.jsonnet',
  '../stages/en_large_4.jsonnet',
  '../stages/en_large_5.jsonnet',
  '../stages/en_large_6.jsonnet',
]
