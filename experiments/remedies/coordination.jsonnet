// Model II, with coordinated mentions taken as plural and of no gender.
local coordinated(parts) = [
  local full = if std.isString(part) then { type: part } else part;
  if std.startsWith(full.type, 'gender') || std.startsWith(full.type, 'number')
  then full { coordination: true } else full
  for part in parts
];

(import '../../training_config/rucor_model2.jsonnet') {
  model+: {
    mention_embedders: coordinated(super.mention_embedders),
    pair_embedders: coordinated(super.pair_embedders),
  },
}
