"""All that keeps AllenNLP 2.10.1, unmodified on disk, running on current libraries.

`hook` sees every import of AllenNLP. It gives AllenNLP's modules the imports of `deferred`, then
applies `repairs`. `installer` fetches AllenNLP itself. This package imports nothing else of ours.
"""
