package load

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Limits on a dump that is streamed.
const (
	maxStreamed = 4<<30 - 1
	maxKept     = 768 << 20
	maxItem     = 4 << 20 // etcd doesn't store larger objects.
	smallItem   = 200     // A shorter item has little to leave out, and millions of them would take long to parse.
)

// Stream reads a file in parts. If the file is too large to keep whole, it prunes the fields that the engine ignores from the items of its Lists.
// Each item keeps its original line number.
type Stream struct {
	name       string
	room       int
	mark       string   // the UTF-16 byte order mark, which is needed to decode each part
	whole      []string // the parts, while they fit
	size       int64
	pending    string // the input that hasn't been processed yet
	kept       strings.Builder
	slim       int
	list       manifest.Form // the form of the items being read, or Prose between Lists
	items      int
	nodes      int
	pods       int
	overLimit  string
	isSlimming bool
}

// NewStream starts reading a file. A file of up to room bytes is kept unchanged.
func NewStream(name string, room int) *Stream {
	return &Stream{name: name, room: room, list: manifest.Prose}
}

// Read makes a file of bytes that are all in memory.
func Read(name, content string) manifest.File {
	stream := NewStream(name, manifest.MaxBytes)
	stream.Write(content)
	return stream.File()
}

// Write takes the next part, which must have an even length unless it is the last. It reports whether more is wanted.
func (s *Stream) Write(part string) bool {
	if s.size == 0 && (strings.HasPrefix(part, "\xff\xfe") || strings.HasPrefix(part, "\xfe\xff")) {
		s.mark = part[:2]
	}
	s.size += int64(len(part))
	if s.size > maxStreamed {
		s.overLimit = "The dump is over the limit of 4 GiB. Leave out kinds or namespaces that you don't need."
	}
	if s.overLimit != "" || s.kept.Len()-s.slim > manifest.MaxBytes {
		return false
	}
	s.whole = append(s.whole, part)
	s.isSlimming = s.size > int64(s.room)
	if s.isSlimming {
		for i, part := range s.whole {
			s.whole[i] = ""
			if s.mark != "" {
				part = lines.Decode(s.mark + strings.TrimPrefix(part, s.mark))
			}
			for s.pending += part; s.overLimit == "" && s.step(); {
			}
		}
		s.whole = s.whole[:0]
	}
	return s.overLimit == "" && s.kept.Len()-s.slim <= manifest.MaxBytes
}

// File gives what has been kept.
func (s *Stream) File() manifest.File {
	switch {
	case s.overLimit != "":
		return manifest.File{Name: s.name, OverLimit: s.overLimit}
	case !s.isSlimming:
		saved := strings.Join(s.whole, "")
		return manifest.File{Name: s.name, Text: lines.Decode(saved), Saved: saved}
	}
	s.keep(len(s.pending))
	return manifest.File{Name: s.name, Text: lines.Decode(s.kept.String()), Slim: s.slim}
}

func (s *Stream) keep(length int) {
	s.kept.WriteString(s.pending[:length])
	s.pending = s.pending[length:]
}

// step consumes one list item or the text between items. It returns false if it needs more input.
func (s *Stream) step() bool {
	text, end := s.pending, 0
	switch {
	case s.list == manifest.Prose:
		return s.findList()
	case text == "":
		return false
	case s.list == manifest.JSON && strings.IndexByte(" \t\r\n,", text[0]) >= 0:
		s.keep(len(text) - len(strings.TrimLeft(text, " \t\r\n,")))
		return true
	case s.list == manifest.JSON && text[0] == '{':
		end = tree.JSONValueEnd(text, 0)
	case s.list == manifest.YAMLItem && text[0] == '-' && !strings.HasPrefix(text, "--"):
		for end = lines.At(text, 0).Next; end < len(text) && strings.IndexByte(" \r\n", text[end]) >= 0; {
			end = lines.At(text, end).Next
		}
	}
	if end == len(text) && end < maxItem {
		return false // The item may continue in the next part.
	}
	if end == 0 || end >= maxItem {
		s.list = manifest.Prose
	} else {
		s.takeItem(end)
	}
	return true
}

func (s *Stream) findList() bool {
	first, length := len(s.pending), 0
	for _, opening := range []string{`"items": [`, `"items":[`, "\nitems:\n", "\nitems:\r\n"} {
		if at := strings.Index(s.pending[:min(len(s.pending), first+len(opening))], opening); at >= 0 && at < first {
			first, length, s.list = at, len(opening), manifest.JSON
			if opening[0] == '\n' {
				s.list = manifest.YAMLItem
			}
		}
	}
	if length == 0 {
		s.keep(max(0, len(s.pending)-len(`"items": [`)))
		return false
	}
	s.keep(first + length)
	return true
}

func (s *Stream) takeItem(length int) {
	s.items++
	if s.items > paste.MaxPieces {
		s.overLimit = tooManyPieces
		return
	}
	text := s.pending[:length]
	switch {
	case length < smallItem:
		s.keep(length)
		s.slim += length
		return
	case isPadded(text):
		s.keep(length)
		return
	}
	document, fault := manifest.Content{Text: text, Form: s.list}.ParseData()
	n, before := document.Root, s.kept.Len()
	if s.list == manifest.YAMLItem && len(n.Items()) == 1 {
		n = n.Children[0]
	}
	if fault != nil || n.Get("metadata") == nil {
		s.keep(length)
		return
	}
	if s.list == manifest.YAMLItem {
		s.kept.WriteString("- ")
	}
	s.kept.WriteString(s.pruned(n).JSON())
	s.kept.WriteString(strings.Repeat("\n", strings.Count(text, "\n")))
	s.pending, s.slim = s.pending[length:], s.slim+s.kept.Len()-before
	switch {
	case s.nodes > manifest.MaxNodes:
		s.overLimit = fmt.Sprintf("The input is over the limit of %s nodes. Remove some of them.", words.Number(manifest.MaxNodes))
	case s.pods > manifest.MaxPods:
		s.overLimit = fmt.Sprintf("The input is over the limit of %s pods. Leave out namespaces that you don't need.", words.Number(manifest.MaxPods))
	case s.kept.Len() > maxKept:
		s.overLimit = "The fields that kubewhen reads from this dump are over the limit of 768 MiB. Leave out kinds or namespaces that you don't need."
	}
}

// isPadded reports whether an item is nearly all white space, which kubectl never prints. Such an item counts against MaxBytes.
func isPadded(item string) bool {
	spaces := 0
	for _, space := range []string{" ", "\t", "\r", "\n"} {
		spaces += strings.Count(item, space)
	}
	return spaces > len(item)/20*19
}

// pruned removes the fields that the engine ignores. It keeps all of a workload, because any change to its template starts a rollout.
// It also keeps all of a Pending pod, because its status has the scheduler's message.
func (s *Stream) pruned(n *tree.Node) *tree.Node {
	kind := cmp.Or(platform.StatusKind(n, n.Value("kind")), manifest.FindKind(n.Value("apiVersion"), n.Value("kind")))
	if n.Value("kind") == "" {
		kind = manifest.KindByShape(n)
	}
	if kind == nil && n.Value("kind") != "" && !kube.IsOpaque(manifest.Group(n.Value("apiVersion")), n.Value("kind")) {
		return tree.MapOf().With("apiVersion", n.Get("apiVersion")).With("kind", n.Get("kind")).Put("metadata.uid", n.Get("metadata", "uid"))
	}
	switch name := kube.Or(kind, kube.Kind{}).Name; {
	case name == "Node" && kind.APIVersion == "v1":
		s.nodes++
		return schema.Prune(n, reflect.TypeFor[kube.Node]())
	case name == "Pod":
		s.pods++
		if n.Value("spec", "nodeName") != "" {
			return schema.Prune(n, reflect.TypeFor[kube.Pod]())
		}
	}
	return n.Without("metadata.managedFields")
}
