package problem

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func TestFirstErrorIgnoresWarnings(t *testing.T) {
	var l List
	l.Add(Warning, Invalid, "", "odd")
	l.OneOf("policy", "Allow", "Allow", "Forbid")
	assert.Nil(t, l.FirstError())
	l.OneOf("policy", "forbid", "Allow", "Forbid")
	assert.Equal(t, `policy: Unsupported value: "forbid": supported values: "Allow", "Forbid"`, l.FirstError().Message)
	assert.Equal(t, "Forbid", l.FirstError().Fix.Value.Text)
}

func TestALongValueIsCutButItsReasonIsNot(t *testing.T) {
	message := new(List).Invalid("name", strings.Repeat("节", 5000), "too long").Message
	assert.Less(t, len(message), 2100)
	assert.True(t, utf8.ValidString(message) && strings.HasSuffix(message, ": too long"))
}
