package server

import (
	"crypto/rand"
	"crypto/subtle"
	"io"
	"io/fs"
	"mime/multipart"
	"net"
	"net/http"
	"strings"
	"sync"
)

// File is one file of the input that is handed to the page.
type File struct{ Name, Content string }

// Handoff serves the site together with private input. It sends no CORS header, so no other site can read its replies.
// The input needs a token, which works once. The reply has the next token, so that the tab that got the input can reload.
type Handoff struct {
	site  http.Handler
	files []File

	lock  sync.Mutex
	token string
}

// NewHandoff makes the first token.
func NewHandoff(site fs.FS, files []File) *Handoff {
	return &Handoff{site: fileHandler(site), files: files, token: rand.Text()}
}

// Token is the token that works next.
func (h *Handoff) Token() string {
	h.lock.Lock()
	defer h.lock.Unlock()
	return h.token
}

// IsLoopback reports whether a host and port can be reached only from this machine.
func IsLoopback(address string) bool {
	host, _, err := net.SplitHostPort(address)
	return err == nil && (host == "localhost" || net.ParseIP(host).IsLoopback())
}

func (h *Handoff) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("X-Frame-Options", "SAMEORIGIN")
	switch {
	case !IsLoopback(r.Host): // Another site can point its own name at this machine, and would then count as the same origin.
		http.Error(w, "This server answers only at a loopback address.", http.StatusForbidden)
	case r.URL.Path == "/input":
		h.serveInput(w, r)
	case r.URL.Path == "/sw.js": // An offline copy would outlive this command, and hide a newer one's site.
		http.NotFound(w, r)
	default:
		h.site.ServeHTTP(w, r)
	}
}

func (h *Handoff) serveInput(w http.ResponseWriter, r *http.Request) {
	next, isValid := h.exchange(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	if !isValid {
		http.Error(w, "The token is wrong, or has been used.", http.StatusForbidden)
		return
	}
	form := multipart.NewWriter(w)
	w.Header().Set("Content-Type", form.FormDataContentType())
	w.Header().Set("Cache-Control", "no-store")
	// A write fails only if the page has gone, and then nobody is left to tell.
	_ = form.WriteField("next", next)
	for _, file := range h.files {
		_ = form.WriteField("name", file.Name)
		if part, err := form.CreateFormFile("file", "file"); err == nil {
			_, _ = io.WriteString(part, file.Content)
		}
	}
	_ = form.Close()
}

func (h *Handoff) exchange(token string) (next string, isValid bool) {
	h.lock.Lock()
	defer h.lock.Unlock()
	if subtle.ConstantTimeCompare([]byte(token), []byte(h.token)) != 1 {
		return "", false
	}
	h.token = rand.Text()
	return h.token, true
}
