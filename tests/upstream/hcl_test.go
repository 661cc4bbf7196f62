package upstream

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	ours "github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

type hclWriter struct{ *rand.Rand }

func (w hclWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w hclWriter) gap() string { return w.pick("", " ", " ", "  ", "\t", ` /* } " */ `) }

func (w hclWriter) lineEnd() string {
	return w.pick("\n", "\n", "\r\n", " # } \"\n", " // {\n", "\n\n")
}

// plain returns a value that our HCL reader must evaluate.
func (w hclWriter) plain() string {
	if w.IntN(2) == 0 {
		return w.pick("3", "-12", "2.5", "true", "false", "null", "var.hour", "local.day-name", "(4)", "( var.hour )", `""`)
	}
	text := `"`
	for range 1 + w.IntN(4) {
		text += w.pick("cron(0 2 ? * TUE#2 *)", "a b", `\"`, `\\`, `\n`, `\u00e9`, "日", " $${x}", " %%{y}", "} {", "// #", "${var.hour}", "${ local.day-name }", `${"in"}`, "$ 5%!")
	}
	return text + `"`
}

// expression returns an expression that our HCL reader does not evaluate.
func (w hclWriter) expression(depth int) string {
	inner := w.plain
	if depth < 3 && w.IntN(2) == 0 {
		inner = func() string { return "(" + w.expression(depth+1) + ")" }
	}
	switch w.IntN(10) {
	case 0:
		return "[" + inner() + "," + w.lineEnd() + inner() + w.pick("", ",") + "]"
	case 1:
		return "{" + w.lineEnd() + "a = " + inner() + w.lineEnd() + `"b" : ` + inner() + "}"
	case 2:
		return "format(" + inner() + ", " + inner() + ")"
	case 3:
		return inner() + w.pick(" + ", " == ", " >= ", " && ", " != ", " / ") + inner()
	case 4:
		return "var.on ? " + inner() + " : " + inner()
	case 5:
		return `"x${upper(` + inner() + `)}"`
	case 6:
		return `"%{ if var.on }a%{ endif }"`
	case 7:
		return "{ for k, v in var.tags : k => " + inner() + " }"
	}
	return w.pick("each.value.hour", "var.list[0]", "var.map.key", "aws_iam_role.a[*].id", "!true", "-var.hour", "1e3")
}

// block returns a random block. Its attributes with plain values are named p0, p1 and so on.
func (w hclWriter) block(depth int) string {
	text := w.pick(`resource "a" "b"`, "locals", "variable v", `dynamic "x"`) + " {"
	if w.IntN(8) == 0 {
		return text + w.pick("", " p0 = "+w.plain()+" ") + "}"
	}
	text += w.lineEnd()
	for i := range w.IntN(6) {
		switch kind := w.IntN(8); {
		case kind < 4:
			text += fmt.Sprint("  p", i, w.gap(), "=", w.gap(), w.plain(), w.gap(), w.lineEnd())
		case kind < 6:
			text += fmt.Sprint("  e", i, " = ", w.expression(0), w.lineEnd())
		case kind == 6:
			text += fmt.Sprint("  e", i, " = <<", w.pick("", "-"), "EOT\n  } \" EOT\n  ${var.hour} # [\n", w.pick("", "  "), "EOT\n")
		case depth < 2:
			text += w.block(depth+1) + w.lineEnd()
		}
	}
	return text + "}"
}

var hclValues = map[string]string{"var.hour": "7", "local.day-name": "MON"}

func compareHCL(t *testing.T, text string, want *hclsyntax.Block, got ours.Item) (plain int) {
	context := &hcl.EvalContext{Variables: map[string]cty.Value{
		"var": cty.ObjectVal(map[string]cty.Value{"hour": cty.StringVal("7")}), "local": cty.ObjectVal(map[string]cty.Value{"day-name": cty.StringVal("MON")}),
	}}
	require.Equal(t, fmt.Sprint(want.Type, want.Labels), fmt.Sprint(got.Name, got.Labels), text)
	require.Len(t, got.Body, len(want.Body.Attributes)+len(want.Body.Blocks), text)
	blocks := want.Body.Blocks
	for _, item := range got.Body {
		if item.Value == nil {
			plain, blocks = plain+compareHCL(t, text, blocks[0], item), blocks[1:]
			continue
		}
		attribute := want.Body.Attributes[item.Name]
		require.Equal(t, attribute.NameRange.Start.Byte, item.At, text)
		require.Equal(t, item.Name[0] == 'p', item.Value.Plain, "%s in\n%s", item.Name, text)
		if !item.Value.Plain {
			continue
		}
		value, faults := attribute.Expr.Value(context)
		require.Empty(t, faults, text)
		require.Equal(t, value.IsNull(), item.Value.Kind == tree.Null, text)
		plain++
		if !value.IsNull() {
			var read string
			for _, part := range item.Value.Parts {
				read += part.Text + hclValues[part.Reference]
			}
			value, _ = convert.Convert(value, cty.String)
			require.Equal(t, value.AsString(), read, "%s in\n%s", item.Name, text)
		}
	}
	return plain
}

func TestTheHCLReaderAgreesWithHashicorps(t *testing.T) {
	plain, refused := 0, 0
	for seed := range uint64(20_000) {
		w := hclWriter{rand.New(rand.NewPCG(seed, 0))}
		text := w.block(0) + "\n"
		file, faults := hclsyntax.ParseConfig([]byte(text), "main.tf", hcl.InitialPos)
		require.Empty(t, faults, text)
		item, end, err := ours.Parse(text)
		require.Nil(t, err, text)
		require.Equal(t, len(text)-1, end, text)
		plain += compareHCL(t, text, file.Body.(*hclsyntax.Body).Blocks[0], item)

		// Both parsers must agree on whether a truncated file is valid.
		cut := strings.ToValidUTF8(text[:1+w.IntN(len(text)-2)], "")
		_, faults = hclsyntax.ParseConfig([]byte(cut), "main.tf", hcl.InitialPos)
		_, _, err = ours.Parse(cut)
		if assert.Equal(t, faults.HasErrors(), err != nil, cut) {
			refused++
		}
	}
	t.Logf("%d plain values agree, and %d cut files are refused", plain, refused)
	assert.Greater(t, plain, 20_000)
}
