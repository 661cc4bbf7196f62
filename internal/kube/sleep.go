package kube

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Sleep is a container's command or arguments. They are kept only if they could be part of a plain `sleep N`. Anything else may contain a secret,
// and is replaced with Hidden.
type Sleep []string

// Hidden replaces a value that is discarded because it may be a secret.
const Hidden = "..."

// Decode reads a list of strings.
func (s *Sleep) Decode(n *tree.Node) error {
	if n.Kind != tree.List {
		return errors.New("expected a list, such as `[\"sleep\", \"60\"]`")
	}
	for _, word := range n.Children {
		if word.Kind != tree.String && word.Kind != tree.Null {
			return errors.New("cannot unmarshal " + word.Kind.String() + " into a string. Put quotes around each item in the list")
		}
		*s = append(*s, word.Text)
	}
	if slices.ContainsFunc(strings.Fields(strings.Join(*s, " ")), func(word string) bool {
		_, isTime := SleepArgument(word)
		return !isTime && !isShellPrefix(word) && !isSleep(word)
	}) {
		*s = Sleep{Hidden}
	}
	return nil
}

// Pauses is the total time that a command sleeps. Sleeps inside a loop don't count, because the number of iterations is unknown.
type Pauses struct{ Total time.Duration }

// Decode reads a list of strings.
func (p *Pauses) Decode(n *tree.Node) error {
	if err := new(Sleep).Decode(n); err != nil {
		return err
	}
	var words []string
	for _, word := range n.Children {
		words = append(words, strings.FieldsFunc(word.Text, func(r rune) bool { return strings.ContainsRune(" \t\n;&|()'\"", r) })...)
	}
	looping := false
	for i, word := range words {
		looping = word == "do" || looping && word != "done"
		if pause, isTime := SleepArgument(word); isTime && i > 0 && isSleep(words[i-1]) && !looping {
			if pause < 0 {
				pause = Longest
			}
			p.Total = min(p.Total+pause, Longest)
		}
	}
	return nil
}

// Encode is the reverse of Decode.
func (p *Pauses) Encode() *tree.Node {
	return tree.ListOf(tree.Str("sleep"), tree.Str(strconv.FormatFloat(p.Total.Seconds(), 'f', -1, 64)))
}

// SleepTime returns how long the container runs, if all it does is sleep. A negative time means that it sleeps indefinitely.
func (c *Container) SleepTime() (time.Duration, bool) {
	words := strings.Fields(strings.Join(slices.Concat(c.Command, c.Args), " "))
	for len(words) > 0 && isShellPrefix(words[0]) {
		words = words[1:]
	}
	if len(words) != 2 || !isSleep(words[0]) {
		return 0, false
	}
	return SleepArgument(words[1])
}

func isShellPrefix(word string) bool {
	return slices.Contains([]string{"sh", "bash", "ash", "-c", "-ec", "exec"}, program(word))
}

func isSleep(word string) bool { return program(word) == "sleep" }

func program(word string) string {
	return strings.TrimPrefix(strings.TrimPrefix(word, "/usr"), "/bin/")
}

// SleepArgument parses the argument of a sleep command. It returns a negative time for "infinity".
func SleepArgument(word string) (time.Duration, bool) {
	word = strings.TrimSuffix(word, ";")
	if word == "infinity" || word == "inf" {
		return -1, true
	}
	if _, err := strconv.ParseFloat(word, 64); err == nil {
		word += "s"
	}
	d, err := ParseDuration(word)
	return d, err == nil
}

// Runtime returns how long a Job's pod runs. It uses the annotation if there is one, then the longest plain sleep, and then AssumedRuntime.
func (t *PodTemplate) Runtime() (runtime time.Duration, assumed bool) {
	if stated, found := t.Metadata.Annotations.Duration(AnnotationRuntime); found {
		return stated, false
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
		return AssumedRuntime, true
	}
	return runtime, false
}

// AssumedRuntime is how long a run is assumed to last if the input doesn't say.
const AssumedRuntime = 10 * time.Second
