package lesson

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// sample is written with ~ for a backtick.
var sample = strings.ReplaceAll(`---
lesson: kubewhen/v1
id: scale
title: Scale up
---

One is **too few**.

## Start

~~~yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: nginx}]
## A comment, not a section
~~~

## Predict

How many run?

- [x] One
- [ ] Three

It has one replica.

## Task

Run two.

## Goals

- web has at least 2 running replicas

## Locked

- Deployment/web spec.template.spec.containers
- Deployment/web spec.template.spec.nodeName
- Node

## Hints

- Look at
  the spec.
- Count.

## Solution

~~~diff
-  replicas: 1
+  replicas: 2
~~~

That is all.
`, "~", "`")

var now = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func parseOne(t *testing.T, text string) *Lesson {
	t.Helper()
	lessons, err := Parse(text)
	require.Nil(t, err)
	require.Len(t, lessons, 1)
	return lessons[0]
}

// edit applies pairs of old and new strings. Each old string must be in the text. If it is empty, the new string is appended.
func edit(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] == "" {
			text += pairs[i+1] + "\n"
			continue
		}
		require.Contains(t, text, pairs[i])
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return text
}

// misses describes the unmet goals. It returns "" if the lesson is solved.
func misses(t *testing.T, l *Lesson, text string) (all string) {
	t.Helper()
	results, solved := l.Judge(result.Finish(sim.New(loadText(text), sim.Options{Now: now})))
	for _, outcome := range results {
		if !outcome.Met {
			all += outcome.Text + ": " + outcome.Saw + "\n"
		}
	}
	require.Equal(t, solved, all == "")
	return all
}

func TestReadsEveryPart(t *testing.T) {
	for name, text := range map[string]string{"plain": sample, "from Windows": "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), "after blank lines": "\n\n" + sample} {
		t.Run(name, func(t *testing.T) {
			assert.True(t, IsLesson(text))
			l := parseOne(t, text)
			assert.Equal(t,
				[]string{"scale", "Scale up", "More lessons", "One is **too few**.", "How many run?", "It has one replica.", "Run two.", "That is all."},
				[]string{l.ID, l.Title, l.Track, l.Intro, l.Question, l.Explanation, l.Task, l.Debrief})
			assert.Equal(t, []Choice{{"One", true}, {"Three", false}}, l.Choices)
			assert.Equal(t, []string{"Look at the spec.", "Count."}, l.Hints)
			assert.Equal(t, edit(t, l.Start, "replicas: 1", "replicas: 2"), l.Solution)
			assert.Empty(t, l.Verify(now))
		})
	}
}

func TestManifestsAreNotLessons(t *testing.T) {
	for _, text := range []string{"", "# Notes\nlesson: one", "---\nkind: Pod\nmetadata:\n  lesson: one\n---\nlesson: two"} {
		assert.False(t, IsLesson(text), text)
	}
}

func TestASetIsLessonsInARow(t *testing.T) {
	lessons, err := Parse(sample + "\n---\n\nA rule is prose.\n\n" + edit(t, sample, "id: scale", "id: again"))
	require.Nil(t, err)
	require.Len(t, lessons, 2)
	assert.Contains(t, lessons[0].Debrief, "A rule is prose.")
	assert.Equal(t, "again", lessons[1].ID)
	assert.Equal(t, 67, lessons[1].Line)

	_, err = Parse(sample + sample)
	assert.Equal(t, &Error{62, "Another lesson in this file already has the id `scale`. Give each lesson a unique id."}, err)
}

func TestABrokenLessonIsReportedAtItsLine(t *testing.T) {
	for _, c := range []struct {
		old, replacement string
		line             int
		message          string
	}{
		{"---\nlesson", "lesson", 1, "front matter is missing"},
		{"kubewhen/v1", "kubewhen/v2", 2, "lesson: kubewhen/v1"},
		{"id: scale", "id: Scale up", 2, "needs an `id`"},
		{"title: Scale up", "", 2, "needs a `title`"},
		{"title: Scale up", "title: Scale: up", 4, "put it in quotes"},
		{"title: Scale up", "title: &a [*a]", 4, "contains itself"},
		{"## Task", "### Task", 1, "missing the required `## Task` section"},
		{"## Hints", "## Hint", 48, "Hints"},
		{"## Hints", "## Task", 48, "already has a `## Task` section"},
		{"```\n\nThat", "\nThat", 56, "never closed"},
		{"- [x]", "- [ ]", 25, "two or more choices"},
		{"- web has at least 2", "- web has at least two", 40, "is not a valid count"},
		{"- web has", "web has", 38, "needs a list"},
		{"- Deployment/web spec.template.spec.c", "- Deployment/api spec.template.spec.c", 44, "no `Deployment/api`"},
		{"spec.nodeName", "spec.nodename", 45, "no field `nodename`"},
		{"- Node", "- Nodes", 46, "is not a kind"},
		{"-  replicas: 1", "- replicas: 1", 57, "Check their indentation"},
		{"+  replicas: 2", "replicas: 2", 58, "Each line of a diff"},
		{"```diff\n-  replicas: 1\n+  replicas: 2\n```", "", 54, "needs a fenced `diff` code block"},
		{"That is all.", strings.Repeat("x", 1<<20), 1, "limit of 1 MiB"},
	} {
		t.Run(c.message, func(t *testing.T) {
			_, err := Parse(edit(t, sample, c.old, c.replacement))
			require.NotNil(t, err)
			assert.Equal(t, c.line, err.Line)
			assert.Contains(t, err.Message, c.message)
			assert.Regexp(t, "^[A-Z`].*\\.$", err.Message)
			assert.NotContains(t, err.Message, "..")
		})
	}
}

func TestADiffAppliesItsHunksInOrder(t *testing.T) {
	text, err := applyDiff([]string{"a", "x", "b", "x"}, &block{lines: []string{"-x", "+1", "@@", " x", "+2", "@@", "+3"}})
	require.Nil(t, err)
	assert.Equal(t, "a\n1\nb\nx\n2\n3\n", text)
}

func TestVerifyFindsALessonThatTeachesNothing(t *testing.T) {
	assert.Equal(t, []Finding{{1, Miss, "The starting YAML already meets every goal, so there is nothing to solve."}}, parseOne(t, edit(t, sample, "at least 2", "at least 1")).Verify(now))
	findings := parseOne(t, edit(t, sample, "at least 2", "at least 3")).Verify(now)
	require.Len(t, findings, 1)
	assert.Contains(t, findings[0].In("a.md"),
		"a.md:1: miss: The solution doesn't meet the goal “web has at least 3 running replicas”. At the end of the simulation, `web` has 2 running replicas.")
}

func TestVerifyWarnsOfIgnoredTextAndErrors(t *testing.T) {
	findings := parseOne(t, edit(t, sample, "- Node\n", "Node\n")).Verify(now)
	require.Len(t, findings, 1)
	assert.Contains(t, findings[0].In("a.md"), "a.md:46: warning: This text under `## Locked` is ignored")

	broken := edit(t, sample, "kind: Deployment\n", "kind: Deployment\nspce: {}\n")
	_, err := Parse(broken)
	assert.ErrorContains(t, err, "The starting YAML has an error", "the error explains why there is no object to lock")
	findings = parseOne(t, strings.ReplaceAll(broken, "- Deployment/web spec", "- Deployment spec")).Verify(now)
	require.NotEmpty(t, findings)
	assert.Equal(t, Warning, findings[0].Severity)
	assert.Equal(t, "kind: Deployment", strings.Split(sample, "\n")[findings[0].Line-2], "the error is on the line after it")
}

func TestAnyKindOfListIsRead(t *testing.T) {
	want := parseOne(t, sample)
	for _, marker := range []string{"1. ", "12) ", "+ ", "* ", "-\t"} {
		got := parseOne(t, strings.NewReplacer("\n-  ", "\n-  ", "\n- ", "\n"+marker).Replace(sample))
		assert.Equal(t, want.Hints, got.Hints, marker)
		assert.Equal(t, want.locks, got.locks, marker)
		assert.Equal(t, want.Choices, got.Choices, marker)
		assert.Empty(t, got.Verify(now), marker)
	}
	items, stray := (&section{lines: []string{"Try", "these:", "  - one", "    more", "  - two", "", "Done."}}).items()
	assert.Equal(t, []item{{3, "one more"}, {5, "two"}}, items)
	assert.Equal(t, []item{{1, "Try these:"}, {7, "Done."}}, stray)
}

func TestLocks(t *testing.T) {
	l := parseOne(t, sample)
	for message, pairs := range map[string][]string{
		"changes to `spec.template.spec.containers`":               {"nginx", "httpd"},
		"adding `spec.template.spec.nodeName` in `Deployment/web`": {"      containers", "      nodeName: worker-1\n      containers"},
		"without adding Node":                                      {"", "---\n{apiVersion: v1, kind: Node, metadata: {name: extra}}"},
		"without adding `kubectl` commands":                        {"", "---\nkubectl scale deployment web --replicas=5"},
		"without adding Scenario":                                  {"", "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {seed: 2}}"},
		"removing or renaming `Deployment/web`":                    {"metadata: {name: web}", "metadata: {name: api}"},
		"doesn't allow changes to":                                 {"", "---\n" + edit(t, l.Solution, "nginx", "httpd")},
	} {
		assert.Contains(t, misses(t, l, edit(t, l.Solution, pairs...)), message)
	}
	reformatted := edit(t, l.Solution, " [{name: web, image: nginx}]", "\n      - image: 'nginx' # the same\n        name: web")
	assert.Empty(t, misses(t, l, reformatted))

	halfTyped := misses(t, l, edit(t, l.Solution, "replicas: 2", "replicas: ["))
	assert.Contains(t, halfTyped, "the YAML has no errors")
	assert.NotContains(t, halfTyped, "locked")
}

func TestTheEditorGuardsOnlyLocksThatAreIntact(t *testing.T) {
	l := parseOne(t, sample)
	places := l.Locked(loadText(l.Start))
	require.Len(t, places, 1)
	assert.Equal(t, "containers: [{name: web, image: nginx}]", l.Start[places[0].From:places[0].To])
	assert.Empty(t, l.Locked(loadText(edit(t, l.Start, "nginx", "httpd"))))
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{sample, sample + sample, "", "---", "---\n---", "---\nlesson: [\n---\n```"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lessons, err := Parse(text)
		if err != nil {
			assert.Positive(t, err.Line)
			assert.LessOrEqual(t, err.Line, strings.Count(text, "\n")+1)
			return
		}
		require.NotEmpty(t, lessons)
		for _, l := range lessons {
			assert.NotEmpty(t, l.Goals)
			l.Locked(l.start)
		}
	})
}
