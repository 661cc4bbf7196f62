package server

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func ask(h *Handoff, target, token string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, target, nil)
	if token == "" {
		r.Method = http.MethodGet
	}
	r.Header = http.Header{"Authorization": {"Bearer " + token}, "Origin": {"https://example.com"}}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestEachTokenGivesTheInputOnce(t *testing.T) {
	const input = "http://127.0.0.1:8643/input"
	h := NewHandoff(site, []File{{"deploy/web.yaml", "kind: Pod"}})
	first := h.Token()
	assert.Equal(t, http.StatusForbidden, ask(h, input, "").Code)
	assert.Equal(t, http.StatusForbidden, ask(h, input, "guess").Code)

	reply := ask(h, input, first)
	assert.Equal(t, "no-store", reply.Header().Get("Cache-Control"))
	assert.Contains(t, reply.Body.String(), "kind: Pod")
	form := httptest.NewRequest(http.MethodPost, "/", reply.Body)
	form.Header = reply.Header()
	require.Equal(t, "deploy/web.yaml", form.FormValue("name"))

	assert.Equal(t, http.StatusForbidden, ask(h, input, first).Code)
	assert.Equal(t, http.StatusOK, ask(h, input, form.FormValue("next")).Code)
}

func TestNoOtherSiteCanReadTheInput(t *testing.T) {
	h := NewHandoff(site, []File{{"web.yaml", "kind: Pod"}})
	assert.Equal(t, http.StatusForbidden, ask(h, "http://example.com:8643/input", h.Token()).Code)
	for _, reply := range []*httptest.ResponseRecorder{ask(h, "http://localhost:8643/", ""), ask(h, "http://[::1]:8643/input", h.Token())} {
		assert.Equal(t, http.StatusOK, reply.Code)
		assert.Empty(t, reply.Header().Get("Access-Control-Allow-Origin"))
	}
	for _, address := range []string{":8643", "0.0.0.0:8643", "192.168.1.2:8643", "localhost.example.com:8643"} {
		assert.False(t, IsLoopback(address), address)
	}
}
