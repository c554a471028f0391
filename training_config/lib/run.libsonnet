// What every config shares: the COREF_ variables, the data, and the trainer's housekeeping.
local variable(name, default) = if std.extVar(name) == '' then default else std.extVar(name);
local own = {
  [split]: variable('COREF_%s_DATA_PATH' % std.asciiUpper(split), null)
  for split in ['train', 'dev', 'test']
};
local chosen = [std.stripChars(name, ' ') for name in std.split(variable('COREF_CORPUS', ''), ',')];
local named = [name for name in chosen if name != ''];
local is_chosen = own.train == null && named == [];  // the config's own data is in force
local is_several = std.length(named) > 1 || std.member(std.join('', [own.train, own.dev]), ',');
local split_of(corpora, split) = std.join(',', [name + ':' + split for name in corpora]);
local seed = variable('COREF_SEED', '13');

{
  // The start of a config whose data is `default_corpus` unless the variables say otherwise.
  on(default_corpus):: {
    local corpora = if named == [] then [default_corpus] else named,
    assert own.train != null || own.dev == null && own.test == null
           : 'COREF_DEV_DATA_PATH and COREF_TEST_DATA_PATH need COREF_TRAIN_DATA_PATH too.',
    assert std.stripChars(seed, '0123456789') == '' && std.length(seed) < 10
           : 'COREF_SEED is "%s". Set it to a whole number of at most nine digits.' % seed,

    // Hidden fields, for the rest of the config to use.
    corpus:: if own.train == null then std.join(',', corpora),
    vectors:: variable('COREF_VECTORS', if self.corpus == 'sample' then 'none' else 'default'),

    type: 'coref_zoo',
    dataset_reader: { type: 'coref_zoo', language: variable('COREF_LANGUAGE', null) },
    train_data_path:
      if own.train == null then split_of(corpora, 'train')
      else if own.dev == null then { path: own.train, part: 'rest' }
      else own.train,
    validation_data_path:
      if own.train == null then split_of(corpora, 'dev')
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

  // A saved model to start from, in place of the config's own.
  start:: variable('COREF_START', null),

  // Add this to a config to train on several corpora, unless the variables name other data. Each is
  // { corpus: NAME, weight: W }, and may have a `scheme`. `epoch_size` counts documents.
  // One that has a `path` in place of a `corpus` is only trained on.
  mixture(corpora, epoch_size=null, batch_size=1):: {
    local with_splits = [one for one in corpora if 'corpus' in one],
    local split(name) = [
      { [key]: one[key] for key in std.objectFields(one) if key != 'corpus' } { path: one.corpus + ':' + name }
      for one in with_splits
    ],
    [if is_chosen then 'corpus']:: std.join(',', [one.corpus for one in with_splits]),
    [if is_chosen then 'train_data_path']: split('train') + [one for one in corpora if !('corpus' in one)],
    [if is_chosen then 'validation_data_path']: split('dev'),
    data_loader: {
      type: 'mixture',
      epoch_size: if is_chosen then epoch_size,
      batch_size: if is_chosen then batch_size else 1,
      seed: std.parseInt(seed),
    },
    validation_data_loader: { type: 'simple', batch_size: 1, shuffle: false, quiet: true },
    trainer+: { validation_metric: '+mean_f1' },
  },

  trainer:: {
    type: 'coref_zoo',
    // The mean of each corpus's own score. That is pair F1 for GAP, which has no whole chains.
    validation_metric: if is_several || named == ['gap'] then '+mean_f1' else '+conll_f1',
    grad_norm: 5.0,
    checkpointer: { type: 'atomic', keep_most_recent_by_count: 1 },
    callbacks: ['calibrate', 'epoch_summary', 'tensorboard'],
    enable_default_callbacks: false,
    run_confidence_checks: false,
  },
}
