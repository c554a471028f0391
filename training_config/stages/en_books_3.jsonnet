// zoo://en-books, on the rest of its labels at a lower rate.
local run = import '../lib/run.libsonnet';

local corpora = [
  { corpus: 'litbank', weight: 112 },
  { path: 'book_labels.jsonl', scheme: 'litbank', weight: 168 },
];

(import 'en_books_2.jsonnet') + run.mixture(corpora, epoch_size=280) + {
  data_loader+: { documents_before: { litbank: 80, book_labels: 200 } },
  model+: { decoder+: { drop_rivals: true } },
  trainer+: { optimizer+: { lr: 3e-4 } },
}
