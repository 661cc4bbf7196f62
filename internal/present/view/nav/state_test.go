package nav

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheStateSurvivesTheShellsStrings(t *testing.T) {
	state := ParseState(map[Key]string{"cursor": "90.5", "hints": "2", "app": "1", "page.pods": "0", "find.pods": "web", "span": "NaN", "speed": "x"})
	assert.Equal(t, &State{Cursor: 90_500_000_000, Hints: 2, App: true, Pages: map[string]int{"pods": 0}, Finds: map[string]string{"pods": "web"}}, state)
	assert.Equal(t, state, ParseState(state.Values()))
}
