// zoo://multi: zoo://ru, trained on in six languages. All of its data allows commercial use.
local run = import '../lib/run.libsonnet';
local transformer = import '../lib/transformer.libsonnet';

// A step reads one crop of a long document, so plays and novels are visited more often than news.
local corpora = [
  { corpus: 'ancora', weight: 1072 },
  { corpus: 'narc', weight: 602 },
  { corpus: 'gerdracor', weight: 300 },
  { corpus: 'openboek', weight: 105 },
  { corpus: 'rucor', weight: 212 },
  { corpus: 'litbank', weight: 80 },
  { corpus: 'gap', weight: 300 },
  { corpus: 'ontogum-open', weight: 210 },
  { corpus: 'gum-open', weight: 84 },
];

// These stand for the features that need a tagger, so that zoo://ru's other weights keep their places.
local blank(size) = { type: 'blank', size: size };

(import '../transformer_ru.jsonnet')
+ transformer.continue_from('zoo://ru')
+ run.mixture(corpora, epoch_size=1484, batch_size=2)
+ {
  dataset_reader+: { language: if super.language == null then 'multi' else super.language },
  model+: {
    schemes: ['rucor', 'ontonotes', 'gum', 'litbank', 'ancora', 'narc', 'gerdracor', 'openboek'],
    language_schemes: { de: 'gerdracor', en: 'ontonotes', es: 'ancora', nl: 'openboek', no: 'narc', ru: 'rucor' },
    default_scheme: 'rucor',  // for any other language
    speakers_withheld: 0.3,
    mention_embedders: ['endpoints', { type: 'head_attention', hidden_dims: [64] }, 'width', 'in_speech', blank(7)],
    candidate_selector+: { lemmas: false },
    pair_embedders: [
      'mention_distance',
      'sentence_distance',
      'nesting',
      { type: 'exact_match', lemmas: false },
      blank(20),
      { type: 'partial_match', lemmas: false },
    ] + std.repeat([blank(20)], 4),
    mention_proposer+: { max_width: 30, spans_per_word: 0.4 },
    entity_typer: { type: 'span_ffnn' },
    objectives+: { types: { type: 'entity_type', weight: 0.2 } },
    zero_linker: { type: 'word_ffnn', schemes: ['ancora'] },
    partial_weight: 3,
    crop: { max_words: 1000 },
    entity_scorer+: { clauses: true },
    // Few texts are read twice, so a cache would gain little.
    text_field_embedder+: { token_embedders+: { pieces+: { cache: false } } },
  },
  trainer+: {
    num_epochs: 1,
    optimizer+: {
      lr: 5e-4,
      parameter_groups: [
        [['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }],
        [['^(entity_typer|zero_linker)'], { lr: 1e-3 }],
      ],
    },
  },
}
