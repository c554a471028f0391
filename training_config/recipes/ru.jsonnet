// zoo://ru, which never sees RuCoCo. The first stage is work for a GPU.
['../transformer_ru.jsonnet', '../transformer_ru_entities.jsonnet']
