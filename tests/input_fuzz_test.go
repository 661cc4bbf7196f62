package tests

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

// inputExercise loads, fixes, strips and simulates an input, as the page does. It abandons a simulation that takes too many steps.
func inputExercise(t *testing.T, text string) {
	file := manifest.File{Name: "input", Text: lines.Decode(text)}
	input := load.NewLoader().Load(file)
	for _, d := range input.Diagnostics {
		place := d.Place()
		require.NotEmpty(t, d.Message)
		require.True(t, place.From <= place.To && place.To <= len(file.Text))
		if place.File != nil {
			require.Equal(t, 1+strings.Count(file.Text[:place.From], "\n"), place.Line)
		}
		if corrected, err := edit.Correct(d, file); err == nil {
			inputLoad(corrected)
		}
	}
	stripped := inputLoad(strip.Text(input))
	require.Empty(t, stripped.Refused, text)
	require.False(t, stripped.Broken, text)
	run := sim.New(input, sim.Options{Now: fixture.DumpTime})
	for range 3000 {
		if !run.Step() {
			answer.Report(result.Finish(run), 2, "")
			return
		}
	}
}

func inputSeeds() []string {
	return []string{
		inputClean, inputWindowJSON, inputWindowYAML, strip.Text(inputLoad(fixture.Dump(1, 3, false))),
		"Text.\n```sh\n$ cat <<EOF | kubectl apply -n a -f -\n> kind: Node\n> apiVersion: v1\n> metadata: &a {name: “a”}\n> EOF\n```\n",
		"items:\n- kind: Pod\n  apiVersion: v1\n  metadata: {name: a}\n  spec: {containers: {name: a, image: a}, tolerations: [{key: a, value: 1}]}\nkind: List\n",
		`{"kind": "NodeList", "apiVersion": "v1", "items": [{"metadata": {"name": "a"}, "spec": {"taint": []}}]}`,
		"Look:\n```kind: Node\napiVersion: v1\nmetadata: {name: a}```\n{code}\n> a: b\n{code}\n",
		"Hi there\nWarning: a\n@'\napiVersion: v1\nkind: Node\nmetadata: {name: a}\n'@ | oc apply -n a -f -\nsh-4.4# oc get no\nNAME AGE\nNOTES:\nThanks!\n",
		"spec:\n\ttolerations:\n\t- operator：Exists\n---\n*/5 * * * 7\nrate(1 days)\n",
	}
}

func FuzzManifest(f *testing.F) {
	for _, seed := range inputSeeds() {
		f.Add(seed)
	}
	f.Fuzz(inputExercise)
}

// Replacing whole words reaches more of the validation and the simulation than the fuzzer's byte changes do.
func TestInputWithReplacedWordsIsHandled(t *testing.T) {
	word := regexp.MustCompile(`[\w./-]+|\n *|.`)
	seeds := append(inputSeeds(), inputWindowCommand)
	spare := append(word.FindAllString(strings.Join(seeds, "\n"), -1), "null", "[]", "{}", "0", "-1", "99999999999", `""`, "\n---\n", "&a ", "*a", "|\n", "!Ref ")
	for seed := range 2000 {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		words := word.FindAllString(seeds[random.IntN(len(seeds))], -1)
		for range 1 + random.IntN(3) {
			words[random.IntN(len(words))] = spare[len(spare)-1-random.IntN([]int{12, len(spare)}[random.IntN(2)])]
		}
		inputExercise(t, strings.Join(words, ""))
	}
}

func FuzzCommand(f *testing.F) {
	for _, seed := range []string{
		inputWindowCommand,
		"kubectl taint nodes worker-1 a=1:NoExecute b- --overwrite; kubectl label no --all a=b c-",
		"oc adm drain -l 'a notin (b,c),!d' --ignore-daemonsets --grace-period=5 \\\n --timeout 1m && oc adm uncordon worker-1",
		"kubectl scale deploy/web --replicas=5 -n default\nkubectl delete pod -l app=web --force | cat",
		`kubectl patch cronjob report -p '{"spec":{"suspend":true,"env":[]}}'`,
		`kubectl patch deploy web --type=json -p='[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"b"}]'`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		inputExercise(t, inputClean+"---\n"+line)
		inputExercise(t, inputClean+"  - at: 5m\n    run: |\n"+lines.Indent(line, 6))
	})
}
