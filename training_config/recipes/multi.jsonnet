// zoo://multi, which sees no data that is for non-commercial use only. The first stage is work for a GPU.
(import 'ru.jsonnet') + [
  '../stages/multi_1.jsonnet',
  '../stages/multi_2.jsonnet',
  '../stages/multi_3.jsonnet',
  '../stages/multi_4.jsonnet',
  '../stages/multi_5.jsonnet',
  '../stages/multi_6.jsonnet',
  '../stages/multi_7.jsonnet',
]
