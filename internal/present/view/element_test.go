package view

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnElementEscapesItsPartsAndDropsNone(t *testing.T) {
	assert.Equal(t, `<p class="a b" title="&#34;" hidden>&lt;i&gt;<b>&amp;</b></p>`,
		render(el("p.a.b", "<i>", group{attrs("title", `"`), nil, el("b", plain("&"))}, flag("hidden", true), when(false, el("i")))))
	assert.Panics(t, func() { render(el("p", 7)) })
	assert.Panics(t, func() { render(el("p", []string{"lost"})) })
	assert.Panics(t, func() { render(el("input", "lost")) })
}

func TestTheStateSurvivesTheShellsStrings(t *testing.T) {
	state := ParseState(map[Key]string{"cursor": "90.5", "hints": "2", "app": "1", "page.pods": "0", "find.pods": "web", "span": "NaN", "speed": "x"})
	assert.Equal(t, &State{Cursor: 90_500_000_000, Hints: 2, App: true, Pages: map[string]int{"pods": 0}, Finds: map[string]string{"pods": "web"}}, state)
	assert.Equal(t, state, ParseState(state.Values()))
}
