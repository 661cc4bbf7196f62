package words

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// marked shows each span of code in angle brackets.
func marked(message string) (shown string) {
	for span, isCode := range Spans(message) {
		if isCode {
			span = "<" + span + ">"
		}
		shown += span
	}
	return shown
}

func TestSpansFindTheCodeInAMessage(t *testing.T) {
	for message, want := range map[string]string{
		"":                                     "",
		"`db-0` is on `n1`.":                   "<db-0> is on <n1>.",
		"A ` that is never closed stays.":      "A ` that is never closed stays.",
		"Invalid value: \"a`b`c\": see `x`":    "Invalid value: \"a`b`c\": see <x>",
		"Invalid value: \"a\\\"`b`\": see `x`": "Invalid value: \"a\\\"`b`\": see <x>",
		"A lone \" doesn't hide `x`.":          "A lone \" doesn't hide <x>.",
		"`say \"a` and `b\"`":                  "<say \"a> and <b\">",
	} {
		assert.Equal(t, want, marked(message))
	}
}

func TestAnyNameSurvivesBeingMarkedAsCode(t *testing.T) {
	for _, name := range []string{"web", "echo `date`", "`", "``a`", " a ", `"`, "a\\", "<b>", "` `"} {
		assert.Equal(t, "Run <"+name+"> on <n1>.", marked("Run "+Code(name)+" on `n1`."))
		assert.Equal(t, name, Plain(Code(name)))
	}
	assert.Equal(t, `<"">`, marked(Code("")))
}

func TestSomeNamesCountsTheRest(t *testing.T) {
	assert.Equal(t, "`a` and `b`", SomeNames([]string{"a", "b"}, 1))
	assert.Equal(t, "`a` and 2 more", SomeNames([]string{"a", "b", "c"}, 1))
}
