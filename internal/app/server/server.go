// Package server serves the built site, with its precompressed files, caching and security policy.
package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
	"time"
)

// mediaTypes is hardcoded, because the system's table may omit WebAssembly or have the wrong type for JavaScript.
var mediaTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".md":   "text/plain; charset=utf-8",
	".png":  "image/png",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
	".wasm": "application/wasm",
	".yaml": "text/plain; charset=utf-8",
	".yml":  "text/plain; charset=utf-8",
}

// policyTag finds a page's Content Security Policy. Each page declares it in a meta tag, because static hosts don't set headers.
var policyTag = regexp.MustCompile(`<meta http-equiv="Content-Security-Policy" content="([^"]*)">`)

// Handler serves a site that other sites may embed the widget from.
func Handler(site fs.FS) http.Handler {
	files := fileHandler(site)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		files.ServeHTTP(w, r)
	})
}

// fileHandler serves the files of a site. It lists no folders, and serves no hidden files.
func fileHandler(site fs.FS) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "This server only serves files.", http.StatusMethodNotAllowed)
			return
		}
		name := fileName(r.URL.Path)
		if !isPublicFile(site, name) {
			http.NotFound(w, r)
			return
		}
		if err := serveFile(w, r, site, name); err != nil {
			http.Error(w, "The file could not be read.", http.StatusInternalServerError)
		}
	})
}

func fileName(urlPath string) string {
	if urlPath == "" || strings.HasSuffix(urlPath, "/") {
		urlPath += "index.html"
	}
	return strings.TrimPrefix(path.Clean("/"+urlPath), "/")
}

func isPublicFile(site fs.FS, name string) bool {
	return !strings.Contains("/"+name, "/.") && isFile(site, name)
}

func isFile(site fs.FS, name string) bool {
	info, err := fs.Stat(site, name)
	return err == nil && info.Mode().IsRegular()
}

func serveFile(w http.ResponseWriter, r *http.Request, site fs.FS, name string) error {
	chosen := negotiate(site, name, strings.Join(r.Header.Values("Accept-Encoding"), ","))
	content, err := fs.ReadFile(site, name+chosen.suffix)
	if err != nil {
		return err
	}
	header := w.Header()
	if path.Ext(name) == ".html" {
		page, err := fs.ReadFile(site, name)
		if err != nil {
			return err
		}
		if tag := policyTag.FindSubmatch(page); tag != nil {
			header.Set("Content-Security-Policy", string(tag[1]))
		}
	}
	if chosen.name != "" {
		header.Set("Content-Encoding", chosen.name)
	}
	header.Set("Content-Type", mediaType(name))
	header.Set("Cache-Control", cacheControl(name))
	header.Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)))
	header.Set("Vary", "Accept-Encoding")
	header.Set("X-Content-Type-Options", "nosniff")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return nil
}

func mediaType(name string) string {
	if known, ok := mediaTypes[path.Ext(name)]; ok {
		return known
	}
	return "application/octet-stream"
}

// cacheControl lets browsers cache the files in assets/ indefinitely, because their names include a hash of their content.
func cacheControl(name string) string {
	if strings.HasPrefix(name, "assets/") {
		return "public, max-age=31536000, immutable"
	}
	return "no-cache"
}
