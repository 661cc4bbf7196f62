package kube

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/tree"
)

// Sleep is a command or its arguments, kept only if it could be part of a plain `sleep N`.
// Any other word may be a secret, and stands as "...".
type Sleep []string

// Decode reads a list of strings.
func (s *Sleep) Decode(n *tree.Node) error {
	if n.Kind != tree.List {
		return errors.New(`expected a list, such as ["sleep", "60"]`)
	}
	for _, word := range n.Children {
		if word.Kind != tree.String && word.Kind != tree.Null {
			return errors.New("cannot unmarshal " + word.Kind.String() + " into a string: put quotes round " + word.Text)
		}
		*s = append(*s, word.Text)
	}
	if slices.ContainsFunc(strings.Fields(strings.Join(*s, " ")), func(word string) bool {
		_, isTime := sleepArgument(word)
		return !isTime && !isShellPrefix(word) && !isSleep(word)
	}) {
		*s = Sleep{"..."}
	}
	return nil
}

// SleepTime returns how long the container runs, if all that it does is sleep. A negative time is for ever.
func (c *Container) SleepTime() (time.Duration, bool) {
	words := strings.Fields(strings.Join(slices.Concat(c.Command, c.Args), " "))
	for len(words) > 0 && isShellPrefix(words[0]) {
		words = words[1:]
	}
	if len(words) != 2 || !isSleep(words[0]) {
		return 0, false
	}
	return sleepArgument(words[1])
}

func isShellPrefix(word string) bool {
	return slices.Contains([]string{"sh", "bash", "ash", "-c", "-ec", "exec"}, program(word))
}

func isSleep(word string) bool { return program(word) == "sleep" }

func program(word string) string {
	return strings.TrimPrefix(strings.TrimPrefix(word, "/usr"), "/bin/")
}

func sleepArgument(word string) (time.Duration, bool) {
	if word = strings.TrimSuffix(word, ";"); word == "infinity" || word == "inf" {
		return -1, true
	}
	if _, err := strconv.ParseFloat(word, 64); err == nil {
		word += "s"
	}
	d, err := ParseDuration(word)
	return d, err == nil
}

// Runtime is how long a Job's pod runs: its annotation, else its longest plain sleep, else an assumption.
func (t *PodTemplate) Runtime() (runtime time.Duration, assumed bool) {
	const assumedRuntime = 10 * time.Second
	if text, stated := t.Metadata.Annotations[AnnotationRuntime]; stated {
		if parsed, err := ParseDuration(text); err == nil {
			return parsed, false
		}
		return Forever, false
	}
	assumed = true
	for i := range t.Spec.Containers {
		if sleep, ok := t.Spec.Containers[i].SleepTime(); ok && sleep < 0 {
			return Forever, false
		} else if ok {
			runtime, assumed = max(runtime, sleep), false
		}
	}
	if assumed {
		return assumedRuntime, true
	}
	return runtime, false
}
