// The first stage of the English models: from the bare encoder, on one corpus.
local transformer = import 'lib/transformer.libsonnet';

transformer.on('ontogum', transformer.roberta) + transformer.deep + {
  model+: {
    // Users' text seldom names its speakers, so half of the documents are read without them.
    pair_embedders+: [{ type: 'speaker', withheld: 0.5 }],
    candidate_selector+: { name_bonus: 3 },
    objectives+: { mentions+: { noun_phrases: 0.3 } },
  },
}
