// The third stage of zoo://en-books: the general English model, trained on with LitBank alone.
local run = import 'lib/run.libsonnet';
local transformer = import 'lib/transformer.libsonnet';

(import 'transformer_en_mixed.jsonnet')
+ transformer.start_from('zoo://en')
+ run.mixture([{ corpus: 'litbank', weight: 1 }])
+ {
  model+: {
    default_scheme: 'litbank',
    // In a novel, many people share a surname.
    candidate_selector+: { name_bonus: 0 },
    crop: { max_words: 2500 },
  },
  trainer+: { num_epochs: 3, learning_rate_scheduler+: { warmup_steps: 15 } },
}
