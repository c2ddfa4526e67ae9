PYTHON ?= python3
PORT ?= 8000
BIN = .venv/bin
MANAGE = $(BIN)/python manage.py
PYTEST = $(BIN)/python -m pytest -n auto --dist worksteal
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK = uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make lock" pyproject.toml
TRANSLATIONS = $(patsubst %.po,%.mo,$(wildcard locale/*/LC_MESSAGES/*.po))

.PHONY: help demo run test test-quick lint bench translations lock
.DELETE_ON_ERROR:

help:
	@echo "make demo          serve an invented federation, kept in .demo (PORT=8000)"
	@echo "make run           serve your own federation (PORT=8000)"
	@echo "make test          run all tests, on every core (ARGS=tests/engine for a part)"
	@echo "make test-quick    the same, without browsers, servers and slow tests"
	@echo "make lint          check style, types, imports and migrations"
	@echo "make bench         measure speed"
	@echo "make translations  collect the sentences to translate (needs gettext)"
	@echo "make lock          renew requirements*.txt (needs uv; ARGS=--upgrade for newer versions)"

# The demo never touches a real database, broker or mail server that the environment names.
demo: MANAGE = KLASSEMENT_HOME=.demo SITE_URL=http://localhost:$(PORT) \
	DATABASE_URL= REDIS_URL= EMAIL_URL= $(BIN)/python manage.py
demo: .venv/has-requirements $(TRANSLATIONS)
	@test -f .demo/filled || rm -rf .demo
	@$(MANAGE) migrate --verbosity 0
	@if test -f .demo/filled; then $(MANAGE) demo --sign-ins; else $(MANAGE) demo; fi
	@touch .demo/filled
	@$(MANAGE) serve --port $(PORT)

run: .venv/has-requirements $(TRANSLATIONS)
	@$(MANAGE) serve --port $(PORT)

test: .venv/has-dev-requirements $(TRANSLATIONS)
	$(PYTEST) $(ARGS)

test-quick: .venv/has-dev-requirements $(TRANSLATIONS)
	$(PYTEST) -m "not processes and not browser and not slow" $(ARGS)

lint: .venv/has-dev-requirements
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DATABASE_URL=sqlite:///:memory: $(MANAGE) makemigrations --check --dry-run

bench: .venv/has-dev-requirements $(TRANSLATIONS)
	$(INSTALL) -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ARGS)

translations: .venv/has-requirements
	$(MANAGE) makemessages --locale nl --locale fr --add-location file --no-obsolete \
		--ignore tests --ignore benchmarks --ignore docs --ignore dist

lock:
	$(LOCK) $(ARGS) -o requirements.txt
	$(LOCK) $(ARGS) --group dev -c requirements.txt -o requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
		sys.exit("Klassement needs Python 3.11 or later. Name it: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-requirements: requirements.txt | $(BIN)/pip
	@echo "Installing the libraries in .venv, which takes a minute or two."
	@$(INSTALL) -r requirements.txt -c requirements-dev.txt babel
	@touch $@

.venv/has-dev-requirements: requirements-dev.txt .venv/has-requirements
	$(INSTALL) -r requirements-dev.txt
	@touch $@

%.mo: %.po | .venv/has-requirements
	@$(BIN)/python -c 'from babel.messages import mofile, pofile; \
		mofile.write_mo(open("$@", "wb"), pofile.read_po(open("$<", "rb")))'
