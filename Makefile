# Each target does its own set-up. Go 1.26 and Node.js 20 or later must be installed.

ADDR ?= 127.0.0.1:8642

LINT_VERSION := v2.15.0
LINT := .cache/golangci-lint-$(LINT_VERSION)/golangci-lint
NODE := node_modules/.package-lock.json
NODE_BIN := node_modules/.bin
WASM := GOOS=js GOARCH=wasm

.PHONY: serve dist cli install test lint test-go test-wasm budgets test-browser test-firefox test-webkit test-packages test-recipes \
	conformance bench browser clean

serve: dist cli
	bin/kubewhen serve --addr $(ADDR) --dir dist

dist: $(NODE)
	node tools/build.mjs

cli:
	go build -o bin/kubewhen ./cmd/kubewhen

# The installed command carries the site, so that `kubewhen serve` works in any folder.
install: dist
	rm -rf internal/app/server/site
	cp -R dist internal/app/server/site
	go install -trimpath -tags site ./cmd/kubewhen
	rm -rf internal/app/server/site

test: lint test-go test-wasm budgets test-browser

lint: $(LINT) $(NODE)
	$(LINT) run --allow-parallel-runners ./...
	$(WASM) $(LINT) run --allow-parallel-runners ./wasm/
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc
	$(NODE_BIN)/tsc -p web/offline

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
