package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnElementEscapesItsPartsAndDropsNone(t *testing.T) {
	assert.Equal(t, `<p class="a b" title="&#34;" hidden>&lt;i&gt;<b>&amp;</b></p>`,
		Render(El("p.a.b", "<i>", Group{Attrs("title", `"`), nil, El("b", Plain("&"))}, Flag("hidden", true), When(false, El("i")))))
	assert.Panics(t, func() { Render(El("p", 7)) })
	assert.Panics(t, func() { Render(El("p", []string{"lost"})) })
	assert.Panics(t, func() { Render(El("input", "lost")) })
}
