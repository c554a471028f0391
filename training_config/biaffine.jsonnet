// Zhang et al. 2018, mended for corpora smaller than OntoNotes. All that this file adds is ours.
(import 'biaffine_paper.jsonnet') {
  model+: {
    antecedent_scorer: { type: 'biaffine_diagonal' },
    pair_embedders+: [
      'sentence_distance',
      'nesting',
      { type: 'exact_match', lemmas: false },
      { type: 'endpoint_match', lemmas: false },
      { type: 'partial_match', lemmas: false },
    ],
    decoder: { type: 'best_chain' },
  },
}
