// Package load turns files into a manifest.Input. It splits each file into pieces, parses each piece once, and assembles the objects.
package load

import (
	"fmt"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/input/privacy"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Loader reads files, and remembers each document and list item so that an edit parses only what it touched.
type Loader struct {
	// Editor names a file that may be empty.
	Editor string
	manifest.Options

	pieces map[manifest.Content]*parsed
	files  map[fileKey]*loadedFile
}

// fileKey identifies a file. Several generated texts may come from different lines of one file.
type fileKey struct {
	name string
	line int
}

func keyOf(file *manifest.File) fileKey { return fileKey{file.Name, file.Line} }

type loadedFile struct {
	file    *manifest.File
	pieces  []paste.Piece
	sources []*manifest.Source // one for each piece that has been parsed
	items   []*manifest.Item
	unread  int // the number of items that have no modeled object
	damaged int // the number of pieces that Repair would change
	search  manifest.PrivacySearch
}

// NewLoader returns a loader with an empty cache.
func NewLoader() *Loader {
	return &Loader{pieces: map[manifest.Content]*parsed{}, files: map[fileKey]*loadedFile{}}
}

// Loading is a load in progress. It can be abandoned after any step, and the Loader keeps what was already parsed.
type Loading struct {
	loader *Loader
	files  []manifest.File
	loaded []*loadedFile
	total  int
	input  *manifest.Input
}

// Load reads the files to the end.
func (l *Loader) Load(files ...manifest.File) *manifest.Input {
	loading := l.Begin(files...)
	for loading.Step() {
	}
	return loading.Input()
}

// Begin starts a load. Later files override objects of the same name in earlier ones.
func (l *Loader) Begin(files ...manifest.File) *Loading {
	loading := &Loading{loader: l, files: files}
	slim := 0
	for _, file := range files {
		loading.total, slim = loading.total+len(file.Text), slim+file.Slim
		if file.OverLimit != "" {
			loading.input = overLimit(file.OverLimit)
		}
	}
	if loading.total-slim > manifest.MaxBytes {
		loading.input = overLimit("The input is over the limit of 64 MiB. Only Lists printed by `kubectl get` may be larger. Leave out what you don't need.")
	}
	return loading
}

// Input is the result, once Step has returned false.
func (l *Loading) Input() *manifest.Input { return l.input }

// Progress returns the fraction of the input that has been read.
func (l *Loading) Progress() float64 {
	done := 0
	for _, f := range l.loaded {
		if len(f.sources) < len(f.pieces) {
			done += f.pieces[len(f.sources)].From
		} else {
			done += len(f.file.Text)
		}
	}
	return float64(done) / float64(max(1, l.total))
}

// Step splits one file or parses one piece, and reports whether there is more to do.
func (l *Loading) Step() bool {
	var current *loadedFile
	if len(l.loaded) > 0 {
		current = l.loaded[len(l.loaded)-1]
	}
	switch {
	case l.input != nil:
	case current != nil && len(current.pieces) > paste.MaxPieces:
		l.input = overLimit(tooManyPieces)
	case current != nil && current.unread > maxUnread:
		l.input = overLimit(fmt.Sprintf("The input is over the limit of %s objects that kubewhen doesn't model. Leave out kinds such as ConfigMap and Event.",
			words.Number(maxUnread)))
	case current != nil && len(current.sources) < len(current.pieces):
		l.loader.parseNext(current)
	case len(l.loaded) < len(l.files):
		l.loaded = append(l.loaded, l.loader.open(l.files[len(l.loaded)]))
	default:
		l.input = assemble(l.loaded, l.loader.Editor)
		l.input.Options = l.loader.Options
		for _, f := range l.loaded {
			l.input.Searches = append(l.input.Searches, f.search)
		}
		l.loader.keepOnly(l.loaded)
	}
	return l.input == nil
}

func (l *Loader) open(file manifest.File) *loadedFile {
	if known := l.files[keyOf(&file)]; known != nil && *known.file == file {
		return known
	}
	search := manifest.PrivacySearch{File: file.Name, Find: sync.OnceValue(func() *privacy.Finding { return privacy.Find(file.Text) })}
	opened := &loadedFile{file: &file, pieces: paste.Split(file.Text), search: search}
	l.files[keyOf(&file)] = opened
	return opened
}

func (l *Loader) parseNext(f *loadedFile) {
	const editable = 1 << 20
	piece := f.pieces[len(f.sources)].Piece
	if piece.IsData() && piece.Namespace == "" {
		piece.Namespace = l.Namespace
	}
	p := l.pieces[piece.Content]
	if p == nil {
		content := piece.Content
		if len(f.file.Text) < editable {
			content.Text = strings.Clone(content.Text) // Otherwise each cached piece would keep a whole old version of the file in memory.
		}
		p = read(content)
		l.pieces[content] = p
		if len(p.Entries) == 1 && len(f.items) > 0 {
			shareWith(p.Entries[0], f.items[len(f.items)-1].Entry)
		}
	}
	source := &manifest.Source{File: f.file, Piece: piece, Parser: p}
	f.sources = append(f.sources, source)
	for _, entry := range p.Entries {
		f.items = append(f.items, &manifest.Item{Entry: entry, Source: source})
		if entry.Object == nil {
			f.unread++
		}
	}
	if p.Fault != nil && p.Fault.Repairs {
		f.damaged++
	}
	if p.Fault != nil && p.Fault.Code == problem.Limit {
		f.pieces = f.pieces[:len(f.sources)] // The input will be rejected, so stop reading.
	}
}

// keepOnly removes all other files from the cache. It also removes unused pieces, once there are enough to make that worthwhile.
func (l *Loader) keepOnly(files []*loadedFile) {
	const spare = 500
	inUse := 0
	clear(l.files)
	for _, f := range files {
		l.files[keyOf(f.file)] = f
		inUse += len(f.sources)
	}
	if len(l.pieces) <= inUse+spare {
		return
	}
	l.pieces = make(map[manifest.Content]*parsed, inUse)
	for _, f := range files {
		for _, source := range f.sources {
			l.pieces[source.Content] = parsedOf(source)
		}
	}
}
