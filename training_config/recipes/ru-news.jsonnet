// zoo://ru-news. The first stage is work for a GPU.
[
  '../transformer_ru.jsonnet',
  '../transformer_ru_news.jsonnet',
  '../stages/ru_news_2.jsonnet',
  '../stages/ru_news_3.jsonnet',
  '../stages/ru_news_4.jsonnet',
  '../stages/ru_news_5.jsonnet',
  '../stages/ru_news_6.jsonnet',
]
