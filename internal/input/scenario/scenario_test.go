package scenario

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func TestAnInvalidEventIsRejectedAtItsField(t *testing.T) {
	for event, path := range map[string]string{
		"{at: 1m}":              "",
		"{fail: a, recover: a}": "",
		"{delay: a}":            ".by",
		"{fail: a, by: 1m}":     ".by",
		"{recover: a, for: 1m}": ".for",
		"{fail: a, edge: end}":  ".edge",
		"{fail: a, window: w, at: 2027-01-01T00:00:00Z}": ".at",
		"{fail: a, at: soon}":                            ".at",
		"{fail: {zone: a, selector: b}}":                 ".fail",
		"{fail: [a, {zone: b}]}":                         ".fail",
		"{fail: {selector: 'a in b'}}":                   ".fail",
		"{fail: {selector: }}":                           ".fail",
		"{outage: etcd}":                                 ".outage",
	} {
		root, err := tree.ParseYAML("spec: {events: [" + event + "]}")
		require.Nil(t, err)
		var s Scenario
		refusal := append(schema.Decode(root, &s, false), s.Validate()...).FirstError()
		require.NotNil(t, refusal, event)
		assert.Equal(t, "spec.events[0]"+path, refusal.Path, event)
	}
}
