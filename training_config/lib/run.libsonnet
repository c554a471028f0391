// What every config shares: the COREF_ variables, the data, and the trainer's housekeeping.
local variable(name, default) = if std.extVar(name) == '' then default else std.extVar(name);
local own = {
  [split]: variable('COREF_%s_DATA_PATH' % std.asciiUpper(split), null)
  for split in ['train', 'dev', 'test']
};
local corpora = ['sample', 'rucor', 'ontogum', 'litbank', 'conll2012'];
local seed = variable('COREF_SEED', '13');

{
  // The start of a config whose data is `default_corpus` unless the variables say otherwise.
  on(default_corpus):: {
    local corpus = variable('COREF_CORPUS', default_corpus),
    assert own.train != null || own.dev == null && own.test == null
           : 'COREF_DEV_DATA_PATH and COREF_TEST_DATA_PATH need COREF_TRAIN_DATA_PATH too.',
    assert own.train != null || std.member(corpora, corpus)
           : 'COREF_CORPUS is "%s". Choose one of %s, or set COREF_TRAIN_DATA_PATH.'
             % [corpus, std.join(', ', corpora)],
    assert std.stripChars(seed, '0123456789') == '' && std.length(seed) < 10
           : 'COREF_SEED is "%s". Set it to a whole number of at most nine digits.' % seed,

    // Hidden fields, for the rest of the config to use.
    corpus:: if own.train == null then corpus,
    vectors:: variable('COREF_VECTORS', if self.corpus == 'sample' then 'none' else 'default'),

    type: 'coref_zoo',
    dataset_reader: { type: 'coref_zoo', language: variable('COREF_LANGUAGE', null) },
    train_data_path:
      if own.train == null then corpus + ':train'
      else if own.dev == null then { path: own.train, part: 'rest' }
      else own.train,
    validation_data_path:
      if own.train == null then corpus + ':dev'
      else if own.dev == null then { path: own.train, part: 'held_out' }
      else own.dev,
    // Choose models on dev. Test data is scored only if you name it.
    test_data_path: own.test,
    evaluate_on_test: own.test != null,
    datasets_for_vocab_creation: ['train'],
    data_loader: { type: 'simple', batch_size: 1, shuffle: true, quiet: true },
    validation_data_loader: self.data_loader { shuffle: false },
    include_in_archive: ['coref_zoo.json', 'vectors'],
    random_seed: std.parseInt(seed),
    numpy_seed: self.random_seed,
    pytorch_seed: self.random_seed,
  },

  trainer:: {
    type: 'coref_zoo',
    validation_metric: '+conll_f1',
    grad_norm: 5.0,
    checkpointer: { type: 'atomic', keep_most_recent_by_count: 1 },
    callbacks: ['calibrate', 'epoch_summary', 'tensorboard'],
    enable_default_callbacks: false,
    run_confidence_checks: false,
  },
}
