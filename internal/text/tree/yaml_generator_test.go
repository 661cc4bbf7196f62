package tree

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// generator writes random YAML from the grammar, and favors edge cases. Some of its output is invalid.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) rarely(choices ...string) string {
	if g.IntN(8) > 0 {
		return ""
	}
	return g.pick(choices...)
}

func (g generator) document() string {
	text := g.rarely("---\n", "# c\n", "\ufeff", "%TAG ! x:\n---\n") + g.pick("", "first: &a {m: 1}\nsecond: &b s\nthird:") + g.block(0, 3) + g.rarely("...\n", "  ", "#")
	return strings.ReplaceAll(text, "\n", g.pick("\n", "\n", "\n", "\n", "\r\n", "\r\n", "\r", "\u0085", "\u2028"))
}

func (g generator) lineEnd() string {
	return g.rarely(" ", "\t", " # c") + "\n" + g.rarely("\n", "  \n", "# c\n", "     # c\n")
}

func (g generator) properties() string {
	return g.rarely("&a ", "&b ", "!t ", "!!str ", "! ", "&a !!int ", "!<x> &b ", "!a%20b ")
}

// block writes a value whose lines are indented by at least indent spaces.
func (g generator) block(indent, depth int) string {
	margin := strings.Repeat(" ", indent+1)
	switch choice := g.IntN(8); {
	case choice == 0:
		return " " + g.properties() + g.blockScalar(margin)
	case choice == 1:
		return " " + g.properties() + g.lineEnd()
	case choice < 4 || depth == 0:
		return g.pick(" ", " ", "  ", "\n"+margin) + g.flow(margin, depth) + g.lineEnd()
	}
	indent += max(g.IntN(6)-1, 0)
	return " " + g.properties() + g.lineEnd() + strings.Repeat(" ", indent) + g.collection(indent, depth-1)
}

func (g generator) collection(indent, depth int) string {
	margin, isList := strings.Repeat(" ", indent), g.IntN(2) == 0
	entries := make([]string, 1+g.IntN(3))
	for i := range entries {
		switch {
		case isList && g.IntN(3) == 0:
			entries[i] = "- " + g.collection(indent+2, max(depth-1, 0))
		case isList:
			entries[i] = "-" + g.block(indent, depth)
		case g.IntN(8) == 0:
			entries[i] = "?" + g.block(indent, 0) + g.pick("", margin+":"+g.block(indent, depth), margin+": - x\n")
		default:
			entries[i] = g.key(i) + ":" + g.block(indent, depth)
		}
	}
	return strings.Join(entries, margin)
}

func (g generator) key(i int) string {
	if special := g.rarely("<<", "*b ", "'<<'", ""); special != "" {
		return special
	}
	quote := g.pick("", "", "", "'", `"`)
	return g.properties() + quote + g.pick("k", "k", "é ", "-", "k:") + strconv.Itoa(i) + quote + g.rarely(" ", "\t")
}

func (g generator) flow(margin string, depth int) string {
	gap := func() string { return g.pick("", " ", " ", g.rarely("\t", " # c\n", "\n"), g.rarely("\n"+margin)) }
	switch choice := g.IntN(12); {
	case choice == 0:
		return g.pick("*a", "*b")
	case choice < 3:
		return g.properties() + "'" + g.words(margin, "''", `"`, `\`, ": ", " #") + "'"
	case choice < 5:
		return g.properties() + `"` + g.words(margin, `\"`, `\\`, `\n`, `\ `, "\\\n", "\\\t", `\x41`, `\u00e9`, `\U0001F600`, `\N\_\L\P\0\a\b\v\f\r\e\t`, "'", " #") + `"`
	case choice < 9 || depth == 0:
		return g.properties() + g.pick("x", "1", "yes", "~", "-x", "é") + g.pick("", g.words(margin, ":x", "x#", "-", "- ", "'", "&", "|", "%", "---"))
	}
	brackets := g.pick("[]", "{}")
	entries := make([]string, g.IntN(4))
	for i := range entries {
		entries[i] = gap() + g.flow(margin, depth-1) + gap()
		if g.IntN(4) == 0 != (brackets == "{}") {
			entries[i] = gap() + g.rarely("? ", "?") + g.key(i) + g.pick(": ", ": ", ":") + g.pick(entries[i], entries[i], "")
		}
	}
	return g.properties() + brackets[:1] + strings.Join(entries, ",") + g.rarely(",") + brackets[1:]
}

func (g generator) words(margin string, special ...string) string {
	var text strings.Builder
	for range g.IntN(5) {
		text.WriteString(g.pick("x", "é", " ", g.pick(special...), g.pick(special...), g.rarely("\t", "\u00a0", "\n\n"+margin, "\n"+margin+"\t"), "\n"+margin))
	}
	return text.String()
}

func (g generator) blockScalar(margin string) string {
	text := g.pick("|", ">") + g.pick("", "", "-", "+", "1", "2-", "+1") + g.rarely(" ", " # c", "#") + "\n"
	margin += g.pick("", " ")
	for range g.IntN(5) {
		text += g.pick("", margin, margin+"x", margin+"x", margin+"y z ", margin+"# c", margin+g.pick(" x", "\tx", " ")) + "\n"
	}
	return text
}

func (g generator) scrap() string {
	return g.pick("a", "b", "a", "c: ", "d:", " ", " ", "  ", "\n", "\n", "\n ", "\n  ", "\t", "-", "- ", "- ", ":", ": ", "?", "? ", "#", " #", "'", `"`, `\`,
		"[", "]", "{", "}", ",", "[]", "|", ">", "+", "1", "&a", "&a ", "*a", "!", "!t ", "<<", "---", "...", "%", "@", "\r", "\u2029", "é")
}

func (g generator) scraps() string {
	var text strings.Builder
	for range 1 + g.IntN(10) {
		text.WriteString(g.scrap())
	}
	return text.String()
}

func (g generator) damaged() string {
	text := g.document()
	at := g.IntN(len(text))
	return text[:at] + g.pick("", g.scrap(), g.scrap()) + text[min(at+g.IntN(3), len(text)):]
}
