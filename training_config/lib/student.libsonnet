// What makes a small model of a `transformer` config: a narrow encoder under a narrow head.
{
  minilm:: {
    model_name: 'sentence-transformers/all-MiniLM-L6-v2',
    revision: '1110a243fdf4706b3f48f1d95db1a4f5529b4d41',
  },
  multilingual_minilm:: {
    model_name: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  },

  // Add this to a `deep` config. Six layers are run, and each has adapters of `rank`.
  // There is little dropout, since a student sees much text and sees it few times.
  on(encoder, rank):: {
    dataset_reader+: { token_indexers+: { pieces+: encoder { window: 380, tight_punctuation: true } } },
    model+: {
      text_field_embedder+: {
        token_embedders+: {
          pieces+: encoder {
            frozen_layers: 0,
            fixed_layers: 0,
            last_layer: 6,
            rank: rank,
            output_dim: null,
            encoder_dropout: false,
            adapter_dropout: 0,
            dropout: 0.1,
          },
        },
      },
      mention_proposer+: { max_width: 20, spans_per_word: 0.3, hidden_dims: [128], dropout: 0.1 },
      candidate_selector+: { count: 10, best: 14, size: 64, dropout: 0.1 },
      antecedent_scorer+: { reduced_dim: 192, hidden_dims: [160], dropout: 0.1 },
      entity_scorer: { type: 'cluster_ranking', floor: -6 },
      crop: { max_words: 1200 },
    },
    trainer+: {
      optimizer+: { lr: 1e-3, parameter_groups: [[['^entity_scorer'], { lr: 3e-3, weight_decay: 0 }]] },
      learning_rate_scheduler+: { warmup_steps: 100 },
      checkpointer+: { save_every_num_seconds: 600 },
    },
  },

  // Add this for an encoder that reads all text as lower case.
  with_capitals:: {
    dataset_reader+: { token_indexers+: { capitals: { type: 'spelling' } } },
    model+: { text_field_embedder+: { token_embedders+: { capitals: { type: 'capitals' } } } },
  },
}
