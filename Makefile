# Each target does its own set-up. Go 1.26 and Node.js 20 or later must be installed.

ADDR ?= 127.0.0.1:8642

LINT_VERSION := v2.15.0
LINT := .cache/golangci-lint-$(LINT_VERSION)/golangci-lint
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := .cache/actionlint-$(ACTIONLINT_VERSION)/actionlint
NODE := node_modules/.package-lock.json
NODE_BIN := node_modules/.bin
WASM := GOOS=js GOARCH=wasm

.PHONY: serve dist cli install test lint test-go test-wasm budgets test-browser test-firefox test-webkit test-packages test-recipes \
	test-helm conformance bench browser clean

serve: dist cli
	bin/kubewhen serve --addr $(ADDR) --dir dist

dist: $(NODE)
	node tools/build.mjs

cli:
	go build -o bin/kubewhen ./cmd/kubewhen

# The installed command carries the site, so that `kubewhen serve` works in any folder.
# kubectl finds the plugin `kubectl when`, and its completion, by the names of the two links.
install: dist
	rm -rf internal/app/server/site
	cp -R dist internal/app/server/site
	go install -trimpath -tags site ./cmd/kubewhen
	rm -rf internal/app/server/site
	cd "$$(dirname "$$(go list -f '{{.Target}}' ./cmd/kubewhen)")" && ln -sf kubewhen kubectl-when && ln -sf kubewhen kubectl_complete-when

test: lint test-go test-wasm budgets test-browser

lint: $(LINT) $(ACTIONLINT) $(NODE)
	$(LINT) run --allow-parallel-runners ./...
	$(WASM) $(LINT) run --allow-parallel-runners ./wasm/
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc
	$(NODE_BIN)/tsc -p web/offline
	$(ACTIONLINT) .github/workflows/*.yml
	tools/lint-action.sh $(ACTIONLINT)

test-go:
	go test ./...

test-wasm:
	node tools/test-wasm.mjs

budgets: dist
	node tools/budgets.mjs

test-browser: dist cli browser
	$(NODE_BIN)/playwright test --project unit --project browser

test-firefox: dist cli browser
	node tools/browser.mjs firefox >/dev/null 2>&1 || tools/install-package.sh firefox-esr
	$(NODE_BIN)/playwright test --project firefox

test-webkit: dist cli browser
	command -v WebKitWebDriver >/dev/null && command -v xvfb-run >/dev/null && command -v xauth >/dev/null || \
		tools/install-package.sh webkit2gtk-driver xvfb xauth
	$(NODE_BIN)/playwright test --project webkit --workers 1

test-packages: dist cli browser tests/recipes/vitepress/$(NODE)
	$(NODE_BIN)/playwright test --project packages --workers 1

test-recipes: dist cli browser tests/recipes/vitepress/$(NODE)
	command -v hugo >/dev/null || tools/install-package.sh hugo
	$(NODE_BIN)/playwright test --project recipes

# `make test` runs this test too if helm is installed, and has a stand-in for it otherwise.
test-helm: export PATH := $(PATH):$(CURDIR)/.cache/helm/bin
test-helm:
	command -v helm >/dev/null || micromamba create --yes --quiet --prefix "$(CURDIR)/.cache/helm" --channel conda-forge kubernetes-helm
	helm version --short
	go test -count 1 -run 'TestScripts/^helm$$' ./cmd/kubewhen

# The linter is here and not in `lint` because it has to compile Kubernetes first.
conformance: $(LINT)
	cd tests/upstream && go test -timeout 30m ./... && "$(CURDIR)/$(LINT)" run --allow-parallel-runners ./...

bench: dist cli browser
	go test -run '^$$' -bench . ./tests/bench/
	mkdir -p .cache/bench
	cd tests/upstream && go test -run '^$$' -bench . -timeout 30m ./... >../../.cache/bench/native.txt
	cat .cache/bench/native.txt
	for script in tests/bench/*.mjs; do node "$$script" || exit 1; done

browser:
	@node tools/browser.mjs >/dev/null 2>&1 || { tools/install-package.sh chromium && node tools/browser.mjs; }

clean:
	rm -rf .cache bin dist lib test-results internal/app/server/site

$(NODE): package.json package-lock.json
	npm ci --ignore-scripts
	touch $@

tests/recipes/vitepress/$(NODE): tests/recipes/vitepress/package-lock.json
	cd tests/recipes/vitepress && npm ci --ignore-scripts

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(ACTIONLINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
