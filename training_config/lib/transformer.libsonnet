// A pretrained encoder with low-rank adapters, under an end-to-end head.
local run = import 'run.libsonnet';

// Which of the encoder's layers are adapted, with the schedule that suits that.
local adapting(layers, lr, warmup_steps, epochs) = {
  model+: { text_field_embedder+: { token_embedders+: { pieces+: layers } } },
  trainer+: { optimizer+: { lr: lr }, learning_rate_scheduler+: { warmup_steps: warmup_steps }, num_epochs: epochs },
};
local own_dropout = { encoder_dropout: true, adapter_dropout: 0 };
local cheap_dropout = { encoder_dropout: false, adapter_dropout: 0.1 };
local four_layers = adapting({ frozen_layers: 6, last_layer: 10 }, lr=1e-3, warmup_steps=40, epochs=5);
// `null` keeps all of an encoder's layers. The shipped models' settings count theirs.
local all_layers = {
  frozen_layers: 0,
  last_layer: if std.member(['FacebookAI/roberta-base', 'FacebookAI/xlm-roberta-base'], self.model_name) then 12,
};
local every_layer = adapting(own_dropout + all_layers, lr=6e-4, warmup_steps=150, epochs=14);

{
  roberta:: { model_name: 'FacebookAI/roberta-base', revision: 'e2da8e2f811d1448a5b465c236feacd80ffbac7b' },
  roberta_large:: { model_name: 'FacebookAI/roberta-large', revision: '722cf37b1afa9454edce342e7895e588b6ff1d59' },
  xlm_roberta:: { model_name: 'FacebookAI/xlm-roberta-base', revision: 'e73636d4f797dec63c3081bb6ed5c7b0bb3f2089' },

  // Add this to a config to start from a saved model's weights, wherever their shapes fit.
  // With `must_fit`, a model that does not fit is refused. So is one that COREF_START names in its
  // place, as `coref-zoo recipe` does.
  start_from(model, must_fit=false):: {
    local start = {
      type: 'from_model',
      model: if run.start == null then model else run.start,
      [if must_fit || run.start != null then 'must_fit']: true,
    },
    model+: { initializer::: { regexes: [['.', start]] } },
  },

  // Add this to a config to give it another encoder. Its `start_from` then moves the head onto that.
  // The first `frozen_layers` get no adapters, and those above `last_layer` are never run.
  with_encoder(encoder, frozen_layers, last_layer):: {
    dataset_reader+: { token_indexers+: { pieces+: { revision: null } + encoder } },
    model+: {
      text_field_embedder+: {
        token_embedders+: {
          pieces+: { revision: null } + encoder { frozen_layers: frozen_layers, fixed_layers: 0, last_layer: last_layer },
        },
      },
    },
  },

  // Add this to a `deep` config to go on training `model` on a CPU, and to judge whole entities.
  // The lower 8 layers keep their adapters, so they run once for each text and are cached.
  continue_from(model):: self.start_from(model) {
    model+: {
      text_field_embedder+: {
        token_embedders+: { pieces+: cheap_dropout { fixed_layers: 8 } },
      },
      entity_scorer: { type: 'cluster_ranking' },
      crop: { max_words: 1500 },
    },
    trainer+: {
      optimizer+: {
        lr: 5e-4,
        // New parts have further to go. The entity scorer's weights are whole scores.
        parameter_groups: [
          [['^entity_scorer'], { lr: 1e-2, weight_decay: 0 }],
          [['^entity_typer'], { lr: 2e-3 }],
        ],
      },
      learning_rate_scheduler+: { warmup_steps: 40 },
    },
  },

  // Add this to `on` to adapt every layer, which is work for a GPU.
  deep:: every_layer {
    dataset_reader+: { token_indexers+: { pieces+: { window: 510 } } },
    model+: {
      mention_proposer+: { spans_per_word: 0.4 },
      candidate_selector+: { type: 'nearest_best_and_similar', count: 20, best: 30 },
      decoder: { type: 'best_chain' },
    },
    trainer+: { half_precision_archive: true },
  },

  // Add this to a config that has `deep`, to train it on a CPU after all.
  light:: four_layers {
    model+: {
      text_field_embedder+: { token_embedders+: { pieces+: cheap_dropout } },
      crop: { max_words: 1200 },
    },
  },

  // By itself this trains on one CPU core in about an hour.
  on(corpus, encoder):: run.on(corpus) {
    dataset_reader+: { token_indexers: { pieces: encoder { type: 'transformer_windows', window: 380 } } },
    model: {
      type: 'coref_zoo',
      text_field_embedder: {
        token_embedders: {
          pieces: encoder {
            type: 'transformer_windows',
            tuning: 'adapters',
            rank: 16,
            output_dim: 384,
          },
        },
      },
      mention_embedders: ['endpoints', { type: 'head_attention', hidden_dims: [64] }, 'width'],
      mention_proposer: { type: 'spans', max_width: 30, spans_per_word: 0.3, hidden_dims: [256] },
      candidate_selector: { type: 'nearest_and_best', count: 15, best: 25, pool: 8192 },
      pair_embedders: [
        'mention_distance',
        'sentence_distance',
        'nesting',
        { type: 'exact_match', lemmas: false },
        { type: 'endpoint_match', lemmas: false },
        { type: 'partial_match', lemmas: false },
      ],
      antecedent_scorer: { type: 'pair_ffnn', reduced_dim: 384, hidden_dims: [256] },
      objectives: { links: 'marginal_likelihood', mentions: { type: 'detection', weight: 0.5 } },
      crop: { max_words: 2000 },
    },
    trainer: run.trainer {
      optimizer: { type: 'adamw', weight_decay: 0.01 },
      learning_rate_scheduler: { type: 'linear_with_warmup' },
    },
  } + four_layers,
}
