// The second stage of zoo://ru-news: it begins on RuCoCo, which is not for commercial use.
local run = import 'lib/run.libsonnet';
local transformer = import 'lib/transformer.libsonnet';

local corpora = [{ corpus: 'rucoco', weight: 12 }, { corpus: 'rucor', weight: 1 }];

(import 'transformer_ru.jsonnet')
+ transformer.continue_from('zoo://ru')
+ run.mixture(corpora, epoch_size=650)
+ {
  dataset_reader+: { language: if super.language == null then 'ru' else super.language },
  model+: { schemes: ['rucoco', 'rucor'], mention_proposer+: { spans_per_word: 0.3 } },
  // One long epoch, so a killed run is recovered from within it.
  trainer+: { num_epochs: 1, checkpointer+: { save_every_num_seconds: 600 } },
}
