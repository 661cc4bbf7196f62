package words

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{"999", Number(999)}, {"1,234,567", Number(1234567)}, {"-100,000", Number(-100000)},
		{"1 pod", Count(1, "pod")}, {"0 pods", Count(0, "pod")},
		{"", And(nil)}, {"a, b or c", Or([]string{"a", "b", "c"})},
		{"a and b", Some([]string{"a", "b"}, 1)}, {"a and 2 more", Some([]string{"a", "b", "c"}, 1)},
		{"a Job", A("Job")}, {"an InstanceManager", A("InstanceManager")},
		{"21st", Ordinal(21)}, {"112th", Ordinal(112)}, {"Node", Capital("node")},
		{"5m40s", Duration(340 * time.Second)}, {"0s", Duration(0)}, {"-1d1h", Duration(-25 * time.Hour)},
	} {
		assert.Equal(t, c[0], c[1])
	}
}

func TestClosestFindsSlipsAndNothingElse(t *testing.T) {
	for word, want := range map[string]string{"tiant": "taint", "TAINT": "taint", "uncordn": "uncordon", "cordons": "cordon", "top": "", "": "", "restart": ""} {
		assert.Equal(t, want, Closest(word, []string{"taint", "cordon", "uncordon"}), word)
	}
}
