PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest
TRAIN := .venv/train
BIOME_VERSION := 2.6.11
BIOME_HOME := .venv/biome-$(BIOME_VERSION)
BIOME := $(BIOME_HOME)/node_modules/.bin/biome
TYPESCRIPT_VERSION := 7.1.2
JSON2TS_VERSION := 17.0.2
TYPESCRIPT_HOME := .venv/typescript-$(TYPESCRIPT_VERSION)-$(JSON2TS_VERSION)
TSC := $(TYPESCRIPT_HOME)/node_modules/.bin/tsc
NPM_INSTALL := npm install --no-save --no-package-lock --no-audit --no-fund --loglevel error

.PHONY: play serve site test test-slow test-firefox lint format docs messages bench bench-quick fuzz test-lowest train

play: .venv/installed
	$(BIN)/facedown play plains-walker

serve: .venv/installed
	$(BIN)/facedown serve

# Without the user's own mods and translations, which are not for publishing.
SHIPPED := from facedown.loading.library import Library; \
	print(*(each.id for each in Library().rulesets() if each.origin == "plugin builtin"))
site: export FACEDOWN_HOME := .venv/site-home
site: export FACEDOWN_PATH :=
site: .venv/installed
	mkdir -p site
	$(BIN)/facedown export $$($(BIN)/python -c '$(SHIPPED)') --force -o site/index.html

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto -m 'not slow'

# What needs a browser, or plays many games.
test-slow: .venv/installed-dev
	$(BIN)/pytest -q -n auto -m slow

test-firefox: .venv/installed-dev
	FACEDOWN_BROWSER=firefox FACEDOWN_REQUIRE_BROWSER=1 $(BIN)/pytest -q -n auto -m browser

# The properties of generated mods, on many more of them and from a fresh seed.
MODS ?= 3000
fuzz: .venv/installed-dev
	FACEDOWN_GENERATED_MODS=$(MODS) $(BIN)/pytest -q -n auto tests/generated

# The tests, with each dependency at the lowest version that pyproject.toml allows.
# The floors override the dev extra, which pins some of the same packages.
test-lowest: .venv/installed-lowest
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct \
		--extra cluster --extra rl pyproject.toml > $(LOWEST)/floors.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) -r $(LOWEST)/floors.txt \
		--override $(LOWEST)/floors.txt -e '.[dev]'
	$(LOWEST)/bin/pytest -q -n auto

lint: .venv/installed-dev $(BIOME) .venv/messages.d.ts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings
	$(TSC)

format: .venv/installed-dev $(BIOME)
	$(BIN)/ruff format .
	$(BIOME) check --write

# Rewrites schemas/mod.json and docs/reference.md from the words' declarations.
docs: .venv/installed
	$(BIN)/python docs/generate.py

# Brings the translations of the framework, the plugins and the sets up to date with the English.
messages: .venv/installed
	$(BIN)/facedown translate framework/facedown plugins/facedown_plugins sets --language de,es,fr,zh,ar

QUICK_BENCHMARKS := engine release bots strength deduction
bench: .venv/installed-dev .venv/installed-bench
	for name in $(if $(QUICK),$(QUICK_BENCHMARKS),$(QUICK_BENCHMARKS) weights loading scale table server export); do \
		$(BIN)/python -m benchmarks.$$name $(if $(QUICK),--quick) || exit 1; done

bench-quick:
	$(MAKE) bench QUICK=1

train: $(TRAIN)/installed
	$(TRAIN)/bin/python -m benchmarks.training

# An environment of its own, as Tianshou holds back packages that the tests use.
$(TRAIN)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m venv $(TRAIN)
	$(TRAIN)/bin/pip install --quiet --disable-pip-version-check -e '.[rl]' torch==2.13.0 tianshou==2.1.0
	touch $@

# Biome and TypeScript check the page's scripts and styles. They need Node.js, as nothing else does.
$(BIOME):
	$(NPM_INSTALL) --prefix $(BIOME_HOME) @biomejs/biome@$(BIOME_VERSION)

$(TSC):
	$(NPM_INSTALL) --prefix $(TYPESCRIPT_HOME) typescript@$(TYPESCRIPT_VERSION) \
		json-schema-to-typescript@$(JSON2TS_VERSION)

# The types that the scripts import from "messages".
.venv/messages.d.ts: schemas/messages.json $(TSC)
	$(dir $(TSC))json2ts --no-unknownAny --maxItems=-1 $< $@

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Facedown needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[$*]'
	touch $@ .venv/installed
