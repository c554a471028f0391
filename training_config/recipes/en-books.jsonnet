// zoo://en-books.
(import 'en.jsonnet') + ['../transformer_en_books.jsonnet']
