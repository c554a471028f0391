// zoo://en-large. It starts with the head of zoo://en.
(import 'en.jsonnet') + ['../transformer_en_large.jsonnet']
