// zoo://ru-small.
['../transformer_ru_small.jsonnet']
