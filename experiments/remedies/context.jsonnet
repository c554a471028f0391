// Model II, with layer 6 of a frozen transformer in place of the word vectors.
local encoder = (import '../../training_config/lib/transformer.libsonnet').xlm_roberta { type: 'transformer_windows' };

(import '../../training_config/rucor_model2.jsonnet') {
  dataset_reader+: { token_indexers: { pieces: encoder } },
  model+: {
    text_field_embedder: { token_embedders: { pieces: encoder { tuning: 'frozen', last_layer: 6, output_dim: 300 } } },
  },
}
