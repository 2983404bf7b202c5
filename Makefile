PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test test-all samples app
.DELETE_ON_ERROR:

demo: .venv/.demo
	$(BIN)/tree-tutor solve loan --lang en

test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n auto --dist worksteal -m "not full"

# The rest needs npm, browsers and other programs; .ci/run names Debian's packages.
test-all: test app
	cd app && npx biome ci --error-on-warnings
	$(BIN)/pytest -n auto --dist worksteal -m full

samples: .venv/.demo
	for sample in loan.en loan.zh playtennis.en watermelon-2.zh; do for format in md html; do \
	  $(BIN)/tree-tutor solve $${sample%.*} --lang $${sample#*.} --force -o output/$$sample.$$format > /dev/null || exit; done; done

app: dist/tree-tutor.html

BUILD = app/.build
SOURCES = $(shell find tutor templates -type f -not -name '*.pyc')

dist/tree-tutor.html: $(BUILD)/packages.zip $(BUILD)/tutor.zip $(BUILD)/main.js app/build.py $(wildcard app/page.* app/licences/*) | $(BIN)/tree-tutor
	$(BIN)/python app/build.py $@

$(BUILD)/main.js: $(wildcard app/src/*.js app/src/*/*.js) app/node_modules/.package-lock.json
	cd app && npm run --silent bundle

$(BUILD)/tutor.zip: $(SOURCES) $(BUILD)/packages.zip
	node app/pack.js tutor

$(BUILD)/packages.zip: app/requirements.txt app/pack.py app/node_modules/.package-lock.json | $(BIN)/pip
	rm -rf $(BUILD)/wheels
	$(BIN)/pip download --quiet --dest $(BUILD)/wheels --require-hashes --no-deps --only-binary :all: -r $< \
	  --python-version 3.14 --platform pyemscripten_2026_0_wasm32 --platform manylinux2014_x86_64
	$(BIN)/python app/pack.py
	node app/pack.js stdlib readers packages

app/node_modules/.package-lock.json: app/package-lock.json
	cd app && npm ci --silent --ignore-scripts

$(BIN)/tree-tutor:
	$(MAKE) .venv/.demo

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.demo: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.test: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test]'
	touch $@
