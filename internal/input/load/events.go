package load

import (
	"cmp"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// eventOf writes a cluster message as an Event, from which readEvent reads the same message.
func eventOf(m explain.Found, number int) *tree.Node {
	n := tree.MapOf(tree.Str("v1").As("apiVersion"), tree.Str("Event").As("kind")).Put("metadata.name", tree.Str("message-"+strconv.Itoa(number)))
	for _, field := range [][2]string{{"metadata.namespace", m.Subject.Namespace}, {"source.host", m.Subject.Node}} {
		if field[1] != "" {
			n = n.Put(field[0], tree.Str(field[1]))
		}
	}
	if m.Subject.Pod != "" {
		n = n.With("involvedObject", tree.MapOf(tree.Str("Pod").As("kind"), tree.Str(m.Subject.Pod).As("name")))
	}
	return n.With("message", tree.Str(m.Text))
}

// readEvent explains the message of an Event, and returns nil if kubewhen doesn't know that message.
func readEvent(c manifest.Content, p *parsed) *parsed {
	if len(p.Entries) != 1 || p.Entries[0].Kind != "Event" {
		return nil
	}
	document, _ := parse(c)
	n := document.Root.Find(p.Entries[0].Path)
	object := cmp.Or(n.Get("involvedObject"), n.Get("regarding")) // The events.k8s.io API has other names for the fields.
	about := explain.Subject{Namespace: n.Value("metadata", "namespace"), Node: n.Value("source", "host")}
	switch object.Value("kind") {
	case "Pod":
		about.Pod = object.Value("name")
	case "Node":
		about = explain.Subject{Node: object.Value("name")}
	}
	messages := explain.Find(cmp.Or(n.Value("message"), n.Value("note")), about)
	if messages == nil {
		return nil
	}
	for i := range messages {
		messages[i].From, messages[i].To = 0, len(c.Text)
	}
	return &parsed{messages: messages}
}
