PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: install demo test lint bench

install: $(VENV)/installed

$(VENV)/installed: setup.py constraints.txt coref_zoo.pth coref_zoo/compat/allennlp.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) --no-compile --editable '.[dask,dev]'
	$(BIN)/python -m pip install --quiet --no-deps --require-hashes -r coref_zoo/compat/allennlp.txt
	touch $@

demo: export COREF_CORPUS = sample
demo: install
	$(BIN)/allennlp train training_config/biaffine.jsonnet -s runs/demo $$(test -f runs/demo/config.json && echo --recover)
	$(BIN)/allennlp evaluate runs/demo sample:test > /dev/null
	echo '{"document": "Anna bought a bicycle. She rides it to work."}' | $(BIN)/allennlp predict runs/demo -

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

test: lint
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile

bench: install
	$(BIN)/python -m benchmarks.speed $(ARGS)
