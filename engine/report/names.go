package report

import (
	"encoding/json"
	"strings"
)

// Names is a list that can be compared with ==, so that a Firing can be too. Its JSON is an array.
type Names string

// NamesOf makes one.
func NamesOf(names ...string) Names { return Names(strings.Join(names, "\n")) }

// List is never nil.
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
