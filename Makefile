PYTHON ?= python3
BIN := venv/bin

.PHONY: install demo quick test test-provider lint docs requests tables lifecycle bench

# What the pack and bin/previewguard need to run. With its bytecode made here, no preview pays for compiling it.
install: venv/.run-time venv/.command
	$(BIN)/python -m compileall -q policies

demo: install venv/.examples
	$(BIN)/python -m tools.demo

# What a change to a rule or to the plan needs. It builds nothing, and leaves out what starts a process or a server.
quick: install venv/.examples venv/.development
	$(BIN)/pytest -q -n auto --dist worksteal -k "not linear and not chain_of" \
		tests/rules tests/plan tests/model tests/tables tests/test_checks.py

test: install venv/.examples venv/.development
	$(BIN)/python -m tools.engine
	$(BIN)/python -m tools.engine --old
	$(BIN)/pytest -n auto --dist worksteal

# Needs micromamba as well. The first command installs and builds the bed; each worker starts its own.
test-provider: install venv/.examples venv/.development
	$(BIN)/python -m tools.provider.bed
	$(BIN)/pytest tests/provider -n 2 --dist loadfile

lint: venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: venv/.development
	$(BIN)/python -m tools.rule_index
	$(BIN)/python -m tools.rule_docs

# The other tool of the comparison has no wheel for some systems, so the tests do not ask for it.
bench: install venv/.examples venv/.development
	$(BIN)/python -m pip install --quiet --disable-pip-version-check cloudformation-validate==1.14.0
	$(BIN)/python -m tools.bench

requests: venv/.examples venv/.development
	$(BIN)/python -m tools.tables.recording

tables: tools/tables/venv/.installed
	tools/tables/venv/bin/python -m tools.tables
	$(MAKE) docs

# Needs micromamba.
lifecycle: venv/.examples venv/.development
	$(BIN)/python -m tools.lifecycle

$(BIN)/python:
	$(PYTHON) -m venv venv

venv/.run-time: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

venv/.command: requirements-command.txt venv/.run-time
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	touch $@

# The provider SDKs are large, and the examples load little of them.
venv/.examples: requirements-e2e.txt venv/.run-time
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -r requirements.txt -r $<
	touch $@

venv/.development: requirements-dev.txt venv/.run-time
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	touch $@

tools/tables/venv/.installed: tools/tables/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-compile -r $<
	touch $@
