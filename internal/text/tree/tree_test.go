package tree

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func document(t *testing.T, text string) Document {
	t.Helper()
	if root, err := ParseJSON(text); err == nil {
		return Document{Text: text, Root: root, JSON: true}
	}
	root, err := ParseYAML(text)
	require.Nil(t, err)
	return Document{Text: text, Root: root, JSON: false}
}

func TestSyntaxErrorsPointAtTheLineToFix(t *testing.T) {
	for text, line := range map[string]int{
		"a: 1\nb:\n  c: 2\n d: 3\ne: 4\n": 4,
		"a: 1\nb\nc: 2\n":                 2,
		"a: 1\ns: */5 * * * *\n":          2,
		"a: 1\nb: \"x\nc: 2\n":            2,
		"a: 1\nb: 2\na: 3\n":              3,
		"  a: 1\n  b: 2\nc: 3\n":          3,
		"a: 1\nb: *nowhere\n":             2,
	} {
		_, err := ParseYAML(text)
		require.NotNil(t, err, text)
		assert.Equal(t, line, 1+strings.Count(text[:err.At], "\n"), text)
	}
}

func TestPlainScalarsAreTypedAsKubectlTypesThem(t *testing.T) {
	for text, kind := range map[string]Kind{
		"yes": Bool, "0100": Number, "1e3": Number, "0x1f": Number, "~": Null,
		"100m": String, "10.0.0.1": String, "2027-01-01": String, `"1"`: String, "!!str 1": String,
	} {
		assert.Equal(t, kind, document(t, "a: "+text).Root.Get("a").Kind, text)
	}
}

// The values are those that k8s.io/apimachinery's reader gives.
func TestAMergeKeyYieldsOnlyToKeysBelowIt(t *testing.T) {
	root := document(t, "base: &base {a: 1, b: 2}\nabove:\n  b: 3\n  <<: *base\nbelow:\n  <<: *base\n  b: 3\n").Root
	assert.Equal(t, "1", root.Value("above", "a"))
	assert.Equal(t, "2", root.Value("above", "b"))
	assert.Equal(t, "3", root.Value("below", "b"))
}

func TestEditsKeepCommentsAndLayout(t *testing.T) {
	set := func(path string, value *Node) func(Document) (Edit, error) {
		return func(d Document) (Edit, error) { return d.Set(path, value) }
	}
	insert := func(path string, first bool) func(Document) (Edit, error) {
		return func(d Document) (Edit, error) { return d.Insert(path, MapOf(Str("v").As("k")).Inline(), first) }
	}
	remove := func(path string) func(Document) (Edit, error) {
		return func(d Document) (Edit, error) { return d.Remove(path) }
	}
	for name, c := range map[string]struct {
		before string
		edit   func(Document) (Edit, error)
		after  string
	}{
		"a scalar keeps its comment":     {"a: 1  # why\n", set("a", Int(2)), "a: 2  # why\n"},
		"quotes stay":                    {"a: 'x'\n", set("a", Str("z")), "a: \"z\"\n"},
		"after non-ASCII text":           {"a: {é: 节点, b: 1}\n", set("a.b", Int(2)), "a: {é: 节点, b: 2}\n"},
		"missing maps are made":          {"a:\n  b: 1 # c\nz: 1\n", set("a.c.d", Int(2)), "a:\n  b: 1 # c\n  c:\n    d: 2\nz: 1\n"},
		"an empty value is filled":       {"a:\nz: 1\n", set("a.b", Int(2)), "a:\n  b: 2\nz: 1\n"},
		"inside a list item":             {"- a: |\n    x\n    y\n- b\n", set("[0].c", Int(2)), "- a: |\n    x\n    y\n  c: 2\n- b\n"},
		"JSON stays JSON":                {`{"a": {"b": 1}}`, set("a.c", Str("x")), `{"a": {"b": 1, "c": "x"}}`},
		"last in a block list":           {"a:\n  - x # c\nz: 1\n", insert("a", false), "a:\n  - x # c\n  - {k: v}\nz: 1\n"},
		"first in a block list":          {"a:\n- x\n", insert("a", true), "a:\n- {k: v}\n- x\n"},
		"into an empty list":             {"a: []\n", insert("a", false), "a:\n- {k: v}\n"},
		"into a flow list":               {"a: [x]\n", insert("a", false), "a: [x, {k: v}]\n"},
		"a member is removed":            {"a:\n  b: 1\n  c: 2\n", remove("a.b"), "a:\n  c: 2\n"},
		"an empty parent is removed":     {"z: 1\na:\n  b: [1]\n", remove("a.b[0]"), "z: 1\n"},
		"an item's first key is removed": {"- a: 1\n  b: 2\n", remove("[0].a"), "- b: 2\n"},
		"a last flow member is removed":  {"a: {b: 1, c: 2}\n", remove("a.c"), "a: {b: 1}\n"},
	} {
		edit, err := c.edit(document(t, c.before))
		require.NoError(t, err, name)
		assert.Equal(t, c.after, edit.Apply(c.before), name)
	}
	_, err := document(t, "a: &x {b: 1}\nc: *x\n").Set("c.b", Int(2))
	assert.ErrorIs(t, err, ErrAliased)
}

func FuzzJSONAgreesWithStandardLibrary(f *testing.F) {
	f.Add(`{"a": [1, -2.5e3, true, null, "\u00e9\n\ud83d\ude00"], "b": {}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var want, got any
		node, err := ParseJSON(text)
		if json.Unmarshal([]byte(text), &want) != nil || !utf8.ValidString(text) {
			return
		}
		if err != nil {
			require.True(t, err.Kind == OverLimit || err.Kind == DuplicateKey, err.Message)
			return
		}
		require.NoError(t, json.Unmarshal([]byte(node.flow(true)), &got))
		require.Equal(t, want, got)
	})
}
