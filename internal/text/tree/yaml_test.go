package tree

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// rejectedOnPurpose matches the inputs that the library accepts but ParseYAML may deliberately reject.
var rejectedOnPurpose = regexp.MustCompile(strings.Join([]string{
	`(?s)[#?:].*\t[ \t\r\n\x{85}\x{2028}\x{2029}]*#`,        // a tab as indentation near a comment, which kubectl rejects too
	`(?s)\[.*\?([\s\x{85}\x{2028}\x{2029}]|#[^\n]*)*[:,\]]`, // an empty ? key in a flow list, after which the library drops a token
	`%YAML\s+(01|1\.01)`, // a version with leading zeros
	`(?s)!.*%[c-fC-F]`,   // a tag whose escapes are not UTF-8
}, "|"))

// agree checks that ParseYAML matches the library, and reports whether both accepted the text.
func agree(t *testing.T, text string) bool {
	t.Helper()
	got, err := ParseYAML(text)
	if err != nil {
		require.True(t, err.At >= 0 && err.At <= len(text), "%q", text)
	}
	// The library also reads UTF-16, and after a second byte order mark it drops the first character of lines.
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") || strings.LastIndex(text, "\ufeff") > 0 {
		return false
	}
	want, refusal := parseWithLibrary(text)
	switch {
	case refusal != nil && err == nil:
		require.Fail(t, "accepted what the library rejects", "%q: %s", text, refusal.Message)
	case refusal == nil && err != nil:
		require.True(t, rejectedOnPurpose.MatchString(text), "%q: %s", text, err.Message)
	case err == nil:
		alignUnwritten(text, want, got)
		require.Equal(t, want, got, "%q", text)
	}
	return err == nil
}

// alignUnwritten ignores the position of an implicit null where the library's position is not useful.
// That happens for a ? key without a colon, and for a pair in a flow list.
func alignUnwritten(text string, want, got *Node) {
	if want == nil || got == nil || len(want.Children) != len(got.Children) {
		return
	}
	for i, child := range got.Children {
		if child.Kind == Null && child.Text == "" && (child.At == child.KeyAt || (got.Style == Flow || strings.Contains(text, mergeKey)) && strings.Contains(text[:child.At], "[")) {
			want.Children[i].At = child.At
		}
		alignUnwritten(text, want.Children[i], child)
	}
}

var samples = map[string]string{
	"a: one\n  two - 2\n\n  - é\nb: 'it''s: so\n  # long'\n":                  `{"a": "one two - 2\n- é", "b": "it's: so # long"}`,
	"c: \"x\\n\\\n  \\ y \\\"\n  z\\x41\\u00e9\\U0001F600\\_\\e\"\n":          `{"c": "x\n y \" zAé😀\u00a0\u001b"}`,
	"- |\n  s\n\n   # t\n\n- |-\n  u\n- |+\n v\n\n- >2\n   w\n  x\n  z\n":     `["s\n\n # t\n", "u", "v\n\n", " w\nx z\n"]`,
	"- - a\r\n  - b: c\r\n    d:\r\n    - e\r\n":                              `[["a", {"b": "c", "d": ["e"]}]]`,
	"? a\n: - b\n? |-\n  c\n":                                                 `{"a": ["b"], "c": null}`,
	"[a: b, {\"c\":d, e, ? f : g},\t# h\n i:j, ]":                             `[{"a": "b"}, {"c": "d", "e": null, "f": "g"}, "i:j"]`,
	"a: &x\n  &k b: !!str 1\nc: {<<: [*x], d: *k}\n":                          `{"a": {"b": "1"}, "c": {"d": "b", "b": "1"}}`,
	"\ufeff%YAML 1.1\n%TAG !e! tag:yaml.org,2002:\n--- \na:\t!e!str 1\n...\n": `{"a": "1"}`,
}

func TestEachFormOfYAMLIsRead(t *testing.T) {
	for text, want := range samples {
		require.True(t, agree(t, text), text)
		root, _ := ParseYAML(text)
		assert.JSONEq(t, want, root.flow(true), text)
	}
}

func FuzzYAMLAgreesWithLibrary(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		f.Add(generator{random}.document())
	}
	f.Fuzz(func(t *testing.T, text string) { agree(t, text) })
}

func TestGeneratedDocumentsAgreeWithTheLibrary(t *testing.T) {
	const rounds = 10_000
	for name, next := range map[string]func(generator) string{"whole": generator.document, "damaged": generator.damaged, "scraps": generator.scraps} {
		g, read := generator{rand.New(rand.NewPCG(1, 2))}, 0
		for range rounds {
			if agree(t, next(g)) {
				read++
			}
		}
		assert.Greater(t, read, rounds/10, name)
	}
}

func TestErrorsNameTheFaultAndItsLine(t *testing.T) {
	for _, c := range []struct {
		text    string
		line    int
		message string
	}{
		{"a: 1\nb: [x, y\nc: 2\nd: 3\n", 2, "expected ',' or ']'"},
		{"a: 1\nb: {x: 1,\n\n", 2, "node content"},
		{"a: [\n  \"x\",\n  \"y\"\n  \"z\"\n]\n", 3, "expected ','"},
		{"a: 1\nb: \"x\nc: 2\nd: \"y\"\n", 2, "expected key"},
		{"a: 1\nb: 'x\nc: 2\n", 2, "end of stream"},
		{"a: 1\n  b: 2\n", 2, "mapping values"},
		{"a: 1\nb:2\nc: 3\n", 2, "expected ':'"},
		{"a:\n\tb: 1\n", 2, "cannot start any token"},
		{"a: 1\nb: @daily\n", 2, "cannot start any token"},
		{"a: 1\n# \x1b\n", 2, "control characters"},
		{"a: 1\nb: \xff\n", 2, "UTF-8"},
		{"a: 1\nb: &b [*b]\n", 2, "contains itself"},
		{"a: 1\n[b]: 2\n", 2, "plain text"},
		{"a: 1\n<<: b\n", 2, "merge key"},
		{"a: 1\n---\nb: 2\n", 2, "expected key"},
	} {
		_, err := ParseYAML(c.text)
		require.NotNil(t, err, c.text)
		assert.Contains(t, err.Message, c.message, c.text)
		assert.Equal(t, c.line, 1+strings.Count(c.text[:err.At], "\n"), c.text)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	assert.True(t, agree(t, nested(MaxDepth)))
	assert.True(t, agree(t, strings.Repeat("é", 1024)+": a"))
	assert.False(t, agree(t, strings.Repeat("é", 1025)+": a"))
	for _, text := range []string{
		nested(MaxDepth + 1), strings.Repeat("- ", 1e6), strings.Repeat("? ", 1e6), strings.Repeat("[a: ", 1e6), strings.Repeat("{", 1e6),
		"- &a " + nested(MaxDepth-1) + "\n- [*a]",
		"- &a [x, x]\n" + strings.Repeat("- &b [*a, *a]\n- &a [*b, *b]\n", 30),
	} {
		_, err := ParseYAML(text)
		require.NotNil(t, err, text[:20])
		assert.Equal(t, OverLimit, err.Kind, err.Message)
	}
}

// Each shape is parsed at two sizes. The same throughput at both sizes shows that parsing takes linear time.
func BenchmarkHostileYAML(b *testing.B) {
	for name, shape := range map[string][3]string{
		"words": {"a: ", "b ", ""}, "colons": {"a: ", "b:", "c"}, "items": {"[", "a, ", "]"}, "pairs": {"[", "a: b,", "]"},
		"lines": {"a: b", "\n c", ""}, "gaps": {"a: b", "\n ", "c"}, "escapes": {`"`, `\n `, `"`}, "quotes": {"'", "\" \n", "'"},
		"folded": {">\n", " a\n\n", ""}, "comments": {"", "# a\n", "b"}, "anchors": {"[", "&a !b c,", "]"},
	} {
		for size, count := range map[string]int{"small": 50_000, "large": 500_000} {
			text := shape[0] + strings.Repeat(shape[1], count) + shape[2]
			b.Run(name+"/"+size, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, err := ParseYAML(text)
					require.Nil(b, err)
				}
			})
		}
	}
}
