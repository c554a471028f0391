// Model II, knowing the turns of direct speech.
(import '../../training_config/rucor_model2.jsonnet') {
  model+: {
    mention_embedders+: ['in_speech', 'person'],
    pair_embedders+: [{ type: 'direct_speech', size: 8, dropout: 0 }],
  },
}
