// The second stage of zoo://en: four corpora, entity types and the entity scorer.
local run = import 'lib/run.libsonnet';
local transformer = import 'lib/transformer.libsonnet';

local corpora = [
  { corpus: 'ontogum', weight: 80 },
  { corpus: 'gum', weight: 30 },
  { corpus: 'litbank', weight: 50 },
  { corpus: 'gap', weight: 800 },  // short texts, with two labelled pairs each
];

(import 'transformer_en.jsonnet')
+ transformer.continue_from('zoo://en')
+ run.mixture(corpora, epoch_size=960, batch_size=6)
+ {
  dataset_reader+: { language: if super.language == null then 'en' else super.language },
  model+: {
    schemes: ['ontonotes', 'gum', 'litbank'],
    // Speakers are withheld from the whole model, so that its parts agree on what they know.
    speakers_withheld: 0.4,
    pair_embedders: [
      if std.isObject(one) && one.type == 'speaker' then one { withheld: 0 } else one
      for one in super.pair_embedders
    ],
    entity_typer: { type: 'span_ffnn' },
    objectives+: { types: { type: 'entity_type', weight: 0.2 } },
    partial_weight: 3,
  },
  trainer+: { num_epochs: 4 },
}
