// zoo://en-books. docs/distillation.md lists the books.
[
  '../transformer_en.jsonnet',
  '../transformer_en_mixed.jsonnet',
  '../transformer_en_books.jsonnet',
  { label: ['books/'], teacher: 'zoo://en-large', scheme: 'litbank', passage_tokens: 2000, output: 'book_labels.jsonl' },
  '../stages/en_books_2.jsonnet',
  '../stages/en_books_3.jsonnet',
]
