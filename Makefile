# make [SPEC=my_curve.yaml]   generate a library, then compile and run the example
# make test                   linters, the type checker, and the quick tests
# make test-all               also every shipped curve; run it again to resume
# make test-matrix            other compilers, optimisation levels and machines
# make fuzz [FUZZ_SECONDS=N]  the parsers, then each fuzz target on several curves
# make coverage               line coverage of the generated C and of the generator
# make bench [ARGS=--help]    compare with other libraries
# make papers [ARGS=--help]   repeat the papers' comparisons, and rewrite docs/papers.md
# make sample                 regenerate the committed out/bls12_381
# make stack                  measure the stack of each call, and rewrite the table in docs/targets.md
# make stable                 record the digests of new curves, and new public names

SPEC ?= bls12_381
PYTHON ?= python3
VENV ?= .venv
JOBS ?= auto
CFLAGS ?= -O2
FUZZ_SECONDS ?= 120

BIN := $(VENV)/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraints constraints.txt
PYTEST := $(BIN)/pytest --numprocesses $(JOBS) --dist worksteal

.PHONY: example test test-all test-matrix fuzz coverage lint bench papers sample stack stable tools constraints clean

example: $(VENV)/installed
	@mkdir -p build
	@set -e; folder=$$($(BIN)/pairsmith generate '$(SPEC)'); name=$${folder##*/}; echo "Generated $$folder/"; set -x; \
	$(CC) $(CFLAGS) -DCURVE=$$name -DCURVE_HEADER=\"$$name.h\" -I$$folder \
		runtime/examples/pairing.c $$folder/*.c $$folder/*.S -o build/example; \
	build/example

test: lint
	$(PYTEST) -m 'not slow' $(ARGS)

test-all: lint
	$(PYTEST) $(ARGS)

test-matrix: $(VENV)/installed-test
	@.ci/install-tools matrix
	$(PYTEST) tests/matrix $(ARGS)

fuzz: tools
	$(PYTEST) -m hypothesis --hypothesis-profile long tests/spec tests/chains
	PAIRSMITH_FUZZ_SECONDS=$(FUZZ_SECONDS) $(PYTEST) -rP tests/targets/test_fuzz.py -k long_run $(ARGS)

# An empty cache, since a cached library would leave the generator's lines unrun.
coverage: tools
	$(PYTEST) -rP tests/targets/test_coverage.py
	rm -rf build/coverage-cache
	PAIRSMITH_CACHE=build/coverage-cache $(PYTEST) -m 'not slow' --cov=pairsmith --cov-report=term:skip-covered \
		--cov-fail-under=90 $(ARGS)

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $$(find runtime benchmarks tests/targets -name '*.[ch]' -o -name '*.[ch]pp')

bench: $(VENV)/installed-test
	$(BIN)/python -m benchmarks $(ARGS)

papers: $(VENV)/installed
	$(BIN)/python -m benchmarks.papers $(ARGS)

sample: $(VENV)/installed
	$(BIN)/pairsmith generate bls12_381

stack: $(VENV)/installed
	PYTHONPATH=tests $(BIN)/python -m support.stack_table

stable: $(VENV)/installed
	PYTHONPATH=tests $(BIN)/python -m support.stable

tools: $(VENV)/installed-test
	@.ci/install-tools

# Moves every pin to the newest version that pyproject.toml allows.
constraints: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --upgrade --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

clean:
	rm -rf build dist

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pairsmith needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/uv
	@echo 'Installing pairsmith and SageMath (1.7 GB) in $(VENV)'
	$(INSTALL) --editable .
	@touch $@

$(VENV)/installed-test: $(VENV)/installed
	$(INSTALL) --editable '.[test]'
	@touch $@
