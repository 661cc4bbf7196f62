package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDittoShortensOnlyALongExplanationThatFollowsItself(t *testing.T) {
	const long = "The pod tolerates `node.kubernetes.io/unreachable:NoExecute` for 5m."
	var column Ditto
	var cells []string
	for _, text := range []string{long, long, long, "Short.", "Short.", long} {
		cells = append(cells, Render(column.Prose(text)))
	}
	full := Render(Prose(long))
	assert.Equal(t, []string{full, "Same as above.", "Same as above.", "Short.", "Short.", full}, cells)
}

func TestAnElementEscapesItsPartsAndDropsNone(t *testing.T) {
	assert.Equal(t, `<p class="a b" title="&#34;" hidden>&lt;i&gt;<b>&amp;</b></p>`,
		Render(El("p.a.b", "<i>", Group{Attrs("title", `"`), nil, El("b", Plain("&"))}, Flag("hidden", true), When(false, El("i")))))
	assert.Panics(t, func() { Render(El("p", 7)) })
	assert.Panics(t, func() { Render(El("p", []string{"lost"})) })
	assert.Panics(t, func() { Render(El("input", "lost")) })
}
