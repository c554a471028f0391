// Model II, with the analyser's lemmas, tags and heads in place of the corpus's.
(import '../../training_config/rucor_model2.jsonnet') {
  dataset_reader+: { reanalyse: true },
}
