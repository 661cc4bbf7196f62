package command

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		`a "b c" 'd "e"' f\ g --h="i\"j"`: {"a", "b c", `d "e"`, "f g", `--h=i"j`},
		"a \\\n b ^\r\n c ` \n> d\ne":     {"a", "b", "c", "d"},
		"a#b # c":                         {"a#b"},
		"a|b&&c":                          {"a", "|", "b"},
	} {
		list, _, err := Split(text)
		require.Nil(t, err)
		var got []string
		for _, word := range list {
			got = append(got, word.Text)
		}
		assert.Equal(t, want, got)
	}
}

func kubectl(line string) (*Kubectl, *Error) {
	list, _, err := Split("kubectl " + line)
	if err != nil {
		return nil, err
	}
	return ParseKubectl(list)
}

func TestFlagsAreReadInEverySpelling(t *testing.T) {
	for _, line := range []string{"-n shop delete pods a b --grace-period 5", "delete po/a pod/b -nshop --grace-period=5 2>/dev/null", "delete --namespace=shop --grace-period=5 Pod a b | cat"} {
		k, err := kubectl(line)
		require.Nil(t, err, line)
		assert.Equal(t, []Target{{Kind: "Pod", Namespace: "shop", Names: []string{"a", "b"}}}, k.Targets)
		assert.Equal(t, 5*time.Second, k.Grace)
	}
}

func TestErrorsSayHowToFixTheCommand(t *testing.T) {
	for line, want := range map[string]string{
		"drian a":                    "Did you mean `drain`?",
		"drain a --ignore-daemonset": "Did you mean `--ignore-daemonsets`?",
		"drain a -l b":               "name cannot be provided when a selector is specified",
		"drain -l ''":                "needs a name",
		"taint node a b=c":           "The effect must be",
		"scale deploy/a":             "--replicas=COUNT",
		"patch node a -p '{":         "never closed",
		"patch node a -p '[]'":       "--type=json",
	} {
		_, err := kubectl(line)
		require.NotNil(t, err, line)
		assert.Contains(t, err.Message, want)
		assert.False(t, err.Soft)
	}
}

func TestWhatKubectlRejectsIsRejected(t *testing.T) {
	for line, want := range map[string]string{
		"cordon --all":                              "unknown flag: --all",
		"drain a --timeout=1d":                      "`1d` is not a valid `--timeout`",
		"drain a --timeout=60":                      "`60` is not a valid `--timeout`",
		"patch deploy -l a=b -p {}":                 "unknown flag: -l",
		"delete pod a --now --grace-period=5":       "cannot be specified together",
		"delete pod a -A":                           "by name across all namespaces",
		"delete pod --all -l a=b":                   "`--all` can't be combined with a selector",
		"delete pod --field-selector spec.nodeName": "can't understand",
		"delete sts a --cascade=never":              "invalid cascade value",
		"rollout pause sts/a":                       "doesn't work on a StatefulSet. Use it on a Deployment.",
		"rollout restrat deploy/a":                  "Did you mean `rollout restart`?",
		"set image deploy/a":                        "at least one image update is required",
		"wait pod/a":                                "needs `--for`",
	} {
		_, err := kubectl(line)
		require.NotNil(t, err, line)
		assert.Contains(t, err.Message, want)
		assert.False(t, err.Soft, line)
	}
}
