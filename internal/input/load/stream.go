package load

import (
	"reflect"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Limits on a dump that is streamed.
const (
	maxStreamed = 4<<30 - 1
	maxKept     = 768 << 20
	maxItem     = 4 << 20 // etcd stores no larger object
	smallItem   = 200     // A shorter item has little to leave out, and millions of them would take long to parse.
)

// Stream reads a file in parts. Once that is too large to keep as it is, the items of its Lists are kept without what is not read.
// Each stays on the line on which it began.
type Stream struct {
	name       string
	room       int
	mark       string   // of UTF-16, which each part needs
	whole      []string // the parts, while they fit
	size       int64
	pending    string // not yet looked at
	kept       strings.Builder
	slim       int
	list       manifest.Form // of the items that are being read, or Prose between Lists
	items      int
	nodes      int
	pods       int
	overLimit  string
	isSlimming bool
}

// NewStream begins a file, of which that many bytes may be kept as they are.
func NewStream(name string, room int) *Stream {
	return &Stream{name: name, room: room, list: manifest.Prose}
}

// Write takes the next part, which must have an even length unless it is the last. It reports whether more is wanted.
func (s *Stream) Write(part string) bool {
	if s.size == 0 && (strings.HasPrefix(part, "\xff\xfe") || strings.HasPrefix(part, "\xfe\xff")) {
		s.mark = part[:2]
	}
	s.size += int64(len(part))
	if s.size > maxStreamed {
		s.overLimit = "The input is larger than 4 GiB, which is the limit for a dump."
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
		return manifest.File{Name: s.name, Text: lines.Decode(strings.Join(s.whole, ""))}
	}
	s.keep(len(s.pending))
	return manifest.File{Name: s.name, Text: lines.Decode(s.kept.String()), Slim: s.slim}
}

func (s *Stream) keep(length int) {
	s.kept.WriteString(s.pending[:length])
	s.pending = s.pending[length:]
}

// step takes one item, or what lies between, and reports whether it could.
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
		return false // it may go on in the next part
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
		s.overLimit = "The input has more than " + words.Number(manifest.MaxNodes) + " nodes, which is the limit."
	case s.pods > manifest.MaxPods:
		s.overLimit = "The input has more than " + words.Number(manifest.MaxPods) + " pods, which is the limit."
	case s.kept.Len() > maxKept:
		s.overLimit = "What is read of this dump is larger than 768 MiB, which is the limit. Leave out kinds or namespaces that do not matter."
	}
}

// isPadded reports whether an item is nearly all white space, as none of kubectl's is. Such an item counts against MaxBytes.
func isPadded(item string) bool {
	spaces := 0
	for _, space := range []string{" ", "\t", "\r", "\n"} {
		spaces += strings.Count(item, space)
	}
	return spaces > len(item)/20*19
}

// pruned leaves a workload whole, since any change to its template is a rollout; and a Pending pod, for what the scheduler said of it.
func (s *Stream) pruned(n *tree.Node) *tree.Node {
	kind := manifest.FindKind(n.Value("apiVersion"), n.Value("kind"))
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
