package placement

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The tests in tests/upstream check that the real scheduler rejects the same configurations.
func TestAConfigurationSaysWhatIsWrongOrNotModeled(t *testing.T) {
	for text, expected := range map[string][3]string{
		"extenders: [{urlPrefix: x}]":  {"note", "extenders", "The simulation doesn't call extenders"},
		"percentageOfNodesToScore: 30": {"note", "percentageOfNodesToScore", "scores every node"},
		"profiles: [{plugins: {score: {disabled: [{name: ImageLocalty}]}}}]": {
			"note", "profiles[0].plugins.score.disabled[0].name", "Did you mean `ImageLocality`?",
		},
		"profiles: [{pluginConfig: [{name: Coscheduling, args: {permitWaitingTimeSeconds: 10}}]}]": {
			"note", "profiles[0].pluginConfig[0].name", "is ignored",
		},
		"profiles: [{plugins: {preScore: {disabled: [{name: InterPodAffinity}]}}}]": {
			"warning", "profiles[0].plugins", "`InterPodAffinity` would fail with an error without the `preScore` extension point",
		},
		"profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStratgy: {}}}]}]": {
			"error", "profiles[0].pluginConfig[0].args.scoringStratgy", "Did you mean `scoringStrategy`?",
		},
		"profiles: [{schedulerName: a}, {schedulerName: a}]": {"error", "profiles[1].schedulerName", `Duplicate value: "a"`},
	} {
		problems := read[Config](t, text).Validate()
		require.Len(t, problems, 1, text)
		assert.Equal(t, expected[:2], []string{problems[0].Severity.String(), problems[0].Path})
		assert.Contains(t, problems[0].Message, expected[2])
	}
	assert.Empty(t, read[Config](t, "{parallelism: 4, percentageOfNodesToScore: 100, profiles: [{}]}").Validate())
}
