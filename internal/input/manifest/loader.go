package manifest

import (
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/input/privacy"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Loader reads files, and remembers each document and list item so that an edit parses only what it touched.
type Loader struct {
	// Editor names a file that may be empty.
	Editor string

	pieces map[content]*parsed
	files  map[string]*loadedFile
}

type loadedFile struct {
	file    *File
	pieces  []piece
	sources []*Source // one for each piece that has been parsed
	items   []*Item
	unread  int // of the items, those that give no object
	// findPrivate searches the text when it is first called, since a keystroke need not wait for that.
	findPrivate func() *privacy.Finding
}

// NewLoader returns a loader that remembers nothing yet.
func NewLoader() *Loader {
	return &Loader{pieces: map[content]*parsed{}, files: map[string]*loadedFile{}}
}

// Loading is a load in progress. It can be dropped at any step; the Loader keeps what was parsed.
type Loading struct {
	loader *Loader
	files  []File
	loaded []*loadedFile
	total  int
	input  *Input
}

// Load reads the files to the end.
func (l *Loader) Load(files ...File) *Input {
	loading := l.Begin(files...)
	for loading.Step() {
	}
	return loading.Input()
}

// Begin starts a load. Later files override objects of the same name in earlier ones.
func (l *Loader) Begin(files ...File) *Loading {
	loading := &Loading{loader: l, files: files}
	slim := 0
	for _, file := range files {
		loading.total, slim = loading.total+len(file.Text), slim+file.Slim
		if file.OverLimit != "" {
			loading.input = overLimit(file.OverLimit)
		}
	}
	if loading.total-slim > MaxBytes {
		loading.input = overLimit("The input is larger than 64 MiB, which is the limit for all but the Lists that kubectl get prints.")
	}
	return loading
}

// Input is the result, once Step has returned false.
func (l *Loading) Input() *Input { return l.input }

// Progress is the part of the text that has been read.
func (l *Loading) Progress() float64 {
	done := 0
	for _, f := range l.loaded {
		if len(f.sources) < len(f.pieces) {
			done += f.pieces[len(f.sources)].from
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
	case current != nil && len(current.pieces) > maxPieces:
		l.input = overLimit(tooManyPieces)
	case current != nil && current.unread > maxUnread:
		l.input = overLimit("The input has more than " + words.Number(maxUnread) + " objects that kubewhen does not read, which is the limit. Leave out kinds such as ConfigMap and Event.")
	case current != nil && len(current.sources) < len(current.pieces):
		l.loader.parseNext(current)
	case len(l.loaded) < len(l.files):
		l.loaded = append(l.loaded, l.loader.open(l.files[len(l.loaded)]))
	default:
		l.input = assemble(l.loaded, l.loader.Editor)
		l.loader.keepOnly(l.loaded)
	}
	return l.input == nil
}

func (l *Loader) open(file File) *loadedFile {
	if known := l.files[file.Name]; known != nil && known.file.Text == file.Text {
		return known
	}
	l.files[file.Name] = &loadedFile{file: &file, pieces: split(file.Text), findPrivate: sync.OnceValue(func() *privacy.Finding { return privacy.Find(file.Text) })}
	return l.files[file.Name]
}

func (l *Loader) parseNext(f *loadedFile) {
	const editable = 1 << 20
	p := f.pieces[len(f.sources)]
	source := &Source{f.file, p, l.pieces[p.content]}
	if source.parsed == nil {
		if len(f.file.Text) < editable {
			p.text = strings.Clone(p.text) // else each cached piece would keep a whole old version of the text alive
		}
		source.parsed = p.read()
		l.pieces[p.content] = source.parsed
		if len(source.entries) == 1 && len(f.items) > 0 {
			source.entries[0].shareWith(f.items[len(f.items)-1].Entry)
		}
	}
	f.sources = append(f.sources, source)
	for _, entry := range source.entries {
		f.items = append(f.items, &Item{Entry: entry, Source: source})
		if entry.Object == nil {
			f.unread++
		}
	}
	if source.fault != nil && source.fault.Code == problem.Limit {
		f.pieces = f.pieces[:len(f.sources)] // the input will be refused, so do not read on
	}
}

// keepOnly forgets other files, and other pieces once there are enough of them to be worth the work.
func (l *Loader) keepOnly(files []*loadedFile) {
	const spare = 500
	inUse := 0
	clear(l.files)
	for _, f := range files {
		l.files[f.file.Name] = f
		inUse += len(f.sources)
	}
	if len(l.pieces) <= inUse+spare {
		return
	}
	l.pieces = make(map[content]*parsed, inUse)
	for _, f := range files {
		for _, source := range f.sources {
			l.pieces[source.content] = source.parsed
		}
	}
}
