PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: install demo test pytest lint bench

install: $(VENV)/installed

$(VENV)/installed: setup.py constraints.txt coref_zoo.pth coref_zoo/compat/allennlp.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14) and "Python 3.11, 3.12 or 3.13 is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) --no-compile --editable '.[dask,datasets,langchain,llama-index,serve,dev]'
	$(BIN)/python -m pip install --quiet --no-deps --require-hashes -r coref_zoo/compat/allennlp.txt
ifdef PYTHONDONTWRITEBYTECODE
	@# Or else every command would compile torch anew. A few libraries ship files that are not meant to compile, and two large ones are hardly used.
	@$(BIN)/python -m compileall -qq -j 0 -x '/(tests?|langsmith|sqlalchemy)/' $(VENV)/lib coref_zoo 2> /dev/null || true
endif
	touch $@

demo: export COREF_CORPUS = sample
demo: install
	$(BIN)/allennlp train training_config/biaffine.jsonnet -s runs/demo $$(test -f runs/demo/config.json && echo --recover)
	$(BIN)/allennlp evaluate runs/demo sample:test > /dev/null
	echo '{"document": "Anna bought a bicycle. She rides it to work."}' | $(BIN)/allennlp predict runs/demo -

lint: export DENO_NO_UPDATE_CHECK = 1
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/deno lint
	$(BIN)/deno fmt --check
	$(BIN)/lint-imports
	$(BIN)/mypy

test: lint pytest

pytest: install
	$(BIN)/python -m pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder --durations 15

bench: install
	$(BIN)/python -m benchmarks.speed $(ARGS)
