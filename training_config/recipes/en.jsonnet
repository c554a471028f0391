// zoo://en. The first stage is work for a GPU.
['../transformer_en.jsonnet', '../transformer_en_mixed.jsonnet']
