package tree

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Bytes changed at random seldom leave the fast path anything to accept, so this joins lines that it nearly can.
func TestTheFastPathAgreesWithTheLibraryOnAwkwardLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	scrap := func() string {
		return pick("x", "x", "y z", "é", " ", "\u00a0", "1", "-", "- ", ":", ": ", "#", " #", "'", "''", `"`, `\`, `\\`, `\n`, `\ `, `\"`, "|", "~", "=", "<<", ".", "...", "---", "?", "[", "&", "%", "")
	}
	accepted := 0
	for range 150_000 {
		var text strings.Builder
		end := pick("\n", "\n", "\r\n")
		for _, key := range []string{"a", "b"}[:1+random.IntN(2)] {
			quote := pick("", "", "'", `"`, "|", "|-")
			text.WriteString(pick(key+": ", key+": ", key+":"+end+"- ", key+":"+end+"- c: ", key+":"+end+"  c: ") + quote)
			if strings.HasPrefix(quote, "|") {
				text.WriteString(end + pick("  ", "    "))
				quote = ""
			}
			text.WriteString(scrap() + scrap())
			for range random.IntN(3) {
				text.WriteString(end + pick("", " ", "  ", "    ", "    ", "     ") + pick("", scrap(), scrap()+scrap()))
			}
			text.WriteString(quote + pick(end, end, end, " "+end, end+end, ""))
		}
		if fast := parseBlock(text.String()); fast != nil {
			slow, err := parseWithLibrary(text.String())
			require.Nil(t, err, "%q", text.String())
			require.Equal(t, slow, fast, "%q", text.String())
			accepted++
		}
	}
	require.Greater(t, accepted, 10_000)
}
