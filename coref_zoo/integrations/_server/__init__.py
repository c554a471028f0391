"""`coref-zoo serve`: an HTTP shell around `Resolver`.

request -> app.py -> bodies.py -> a `Job` waits in lanes.py -> jobs.py runs the model

It needs the extra `serve`. The underscore keeps `allennlp --include-package coref_zoo`, which
imports every other module, from needing that too.
"""
