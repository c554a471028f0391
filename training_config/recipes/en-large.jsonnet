// An English model on roberta-large, which starts with the head of zoo://en. It does not ship yet.
(import 'en.jsonnet') + ['../transformer_en_large.jsonnet', '../stages/en_large_2.jsonnet']
