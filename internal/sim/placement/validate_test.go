package placement

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Which configurations are refused is compared with the real scheduler in tests/upstream.
func TestAConfigurationSaysWhatIsWrongOrNotModeled(t *testing.T) {
	for text, expected := range map[string][3]string{
		"extenders: [{urlPrefix: x}]":  {"note", "extenders", "Extenders are not called"},
		"percentageOfNodesToScore: 30": {"note", "percentageOfNodesToScore", "Every node is scored here"},
		"profiles: [{plugins: {score: {disabled: [{name: ImageLocalty}]}}}]": {
			"note", "profiles[0].plugins.score.disabled[0].name", `Did you mean "ImageLocality"?`,
		},
		"profiles: [{pluginConfig: [{name: Coscheduling, args: {permitWaitingTimeSeconds: 10}}]}]": {
			"note", "profiles[0].pluginConfig[0].name", "is passed over",
		},
		"profiles: [{plugins: {preScore: {disabled: [{name: InterPodAffinity}]}}}]": {
			"warning", "profiles[0].plugins", "Without preScore, InterPodAffinity would fail",
		},
		"profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStratgy: {}}}]}]": {
			"error", "profiles[0].pluginConfig[0].args.scoringStratgy", `Did you mean "scoringStrategy"?`,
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
