package server

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

const page = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'"><p>kubewhen`

var site = fstest.MapFS{
	"index.html":              {Data: []byte(page)},
	"index.html.gz":           {Data: []byte("gzip page")},
	"assets/engine-1.wasm":    {Data: []byte("plain")},
	"assets/engine-1.wasm.br": {Data: []byte("brotli")},
	"assets/engine-1.wasm.gz": {Data: []byte("gzip")},
	".notes":                  {Data: []byte("hidden")},
}

func request(method, target string, header http.Header) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, nil)
	r.Header = header
	w := httptest.NewRecorder()
	Handler(site).ServeHTTP(w, r)
	return w
}

func TestTheSmallestAcceptedEncodingIsSent(t *testing.T) {
	for accepted, want := range map[string]struct{ encoding, body string }{
		"":                   {"", "plain"},
		"identity":           {"", "plain"},
		"gzip, deflate":      {"gzip", "gzip"},
		"gzip, deflate, br":  {"br", "brotli"},
		"GZIP;q=0.5, br;q=0": {"gzip", "gzip"},
		"*":                  {"br", "brotli"},
		"*, br; q=0.0":       {"gzip", "gzip"},
		"*;q=0":              {"", "plain"},
	} {
		w := request(http.MethodGet, "/assets/engine-1.wasm", http.Header{"Accept-Encoding": {accepted}})
		assert.Equal(t, want.body, w.Body.String(), accepted)
		assert.Equal(t, want.encoding, w.Header().Get("Content-Encoding"), accepted)
		assert.Equal(t, "application/wasm", w.Header().Get("Content-Type"), accepted)
		assert.Equal(t, "Accept-Encoding", w.Header().Get("Vary"), accepted)
	}
}

func TestAPageSendsItsPolicyEvenWhenCompressed(t *testing.T) {
	w := request(http.MethodGet, "/", http.Header{"Accept-Encoding": {"br, gzip"}})
	assert.Equal(t, "gzip page", w.Body.String())
	assert.Equal(t, "default-src 'none'", w.Header().Get("Content-Security-Policy"))
}

func TestOnlyHashedFilesAreCachedIndefinitely(t *testing.T) {
	assert.Contains(t, request(http.MethodGet, "/assets/engine-1.wasm", nil).Header().Get("Cache-Control"), "immutable")

	first := request(http.MethodGet, "/", nil)
	assert.Equal(t, "no-cache", first.Header().Get("Cache-Control"))
	tag := first.Header().Get("ETag")
	assert.Equal(t, http.StatusNotModified, request(http.MethodGet, "/", http.Header{"If-None-Match": {tag}}).Code)
	compressed := request(http.MethodGet, "/", http.Header{"If-None-Match": {tag}, "Accept-Encoding": {"gzip"}})
	assert.Equal(t, http.StatusOK, compressed.Code, "each encoding has its own tag")
}

func TestOnlyTheSitesFilesAreServed(t *testing.T) {
	for _, target := range []string{"/missing", "/assets", "/assets/", "/.notes", "/assets/../.notes", "/../server.go"} {
		assert.Equal(t, http.StatusNotFound, request(http.MethodGet, target, nil).Code, target)
	}
	assert.Equal(t, http.StatusMethodNotAllowed, request(http.MethodPost, "/", nil).Code)
}
