package report

import (
	"encoding/json"
	"strings"
)

// Names is a list of names. It is stored as one string, so that it and a [Firing] can be compared with ==.
// Use [Names.List] to read it. In JSON, it is an array of strings.
type Names string

// NamesOf returns a list of the given names, which must not contain newlines.
func NamesOf(names ...string) Names { return Names(strings.Join(names, "\n")) }

// List returns the names as a slice. The slice is never nil.
func (n Names) List() []string {
	if n == "" {
		return []string{}
	}
	return strings.Split(string(n), "\n")
}

// MarshalJSON implements json.Marshaler.
func (n Names) MarshalJSON() ([]byte, error) { return json.Marshal(n.List()) }

// UnmarshalJSON implements json.Unmarshaler.
func (n *Names) UnmarshalJSON(data []byte) error {
	var names []string
	err := json.Unmarshal(data, &names)
	*n = NamesOf(names...)
	return err
}
