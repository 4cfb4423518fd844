PYTHON ?= python3
BIN = .venv/bin

.PHONY: run quick test lint bench pocket screenshots train

run: .venv/app-installed
	$(BIN)/marquoir serve --lan $(ARGS)

quick: .venv/tools-installed
	npm test --silent
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m 'not slow and not thorough' --ignore tests/browser $(ARGS)

# TESTS=all adds the heaviest checks, as .ci/run does.
test: .venv/tools-installed
	npm test --silent
	$(BIN)/python -m tools.get_chromium
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(if $(filter all,$(TESTS)),,-m 'not thorough') $(ARGS)

lint: .venv/tools-installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.catalogs check
	npm run --silent lint

bench: .venv/tools-installed
	$(BIN)/python -m tools.get_chromium
	$(BIN)/python -m tests.bench $(ARGS)

pocket: | $(BIN)/pip
	$(BIN)/python -m tools.pocket

screenshots: .venv/tools-installed
	$(BIN)/python -m tools.get_chromium
	$(BIN)/python -m tools.screenshots

# PyTorch is large, and so has an environment of its own.
train:
	$(PYTHON) -m venv build/venv
	build/venv/bin/pip install --quiet --disable-pip-version-check --editable '.[train]'
	build/venv/bin/python -m tools.photo.train $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/pip install --quiet --disable-pip-version-check --only-binary numpy,onnxruntime,pillow --editable '.[photo]' \
		|| echo "The photo reader cannot be installed on this machine. Everything else works."
	@touch $@

.venv/tools-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test,lint,postgres]'
	@touch $@ .venv/app-installed

node_modules/.installed: package.json
	npm install --silent
	@touch $@
