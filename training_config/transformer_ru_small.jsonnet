// The first stage of zoo://ru-small: from the bare encoder, on RuCoCo, which is not for commercial use.
local run = import 'lib/run.libsonnet';
local student = import 'lib/student.libsonnet';

local corpora = [{ corpus: 'rucoco', weight: 26 }, { corpus: 'rucor', weight: 1 }];

(import 'transformer_ru.jsonnet')
+ student.on(student.multilingual_minilm, rank=40)
+ run.mixture(corpora, epoch_size=1432)
+ {
  dataset_reader+: { language: if super.language == null then 'ru' else super.language },
  model+: { schemes: ['rucoco', 'rucor'] },
  trainer+: { num_epochs: 6 },
}
