package command

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// These shell builtins affect when, or whether, the next command runs.
const (
	Sleep    Verb = "sleep"
	WaitJobs Verb = "wait for jobs"
	Exit     Verb = "exit"
	ErrExit  Verb = "set -e"
)

// ParseBuiltin reads sleep, wait, exit or set -e. It returns nil for any other command.
func ParseBuiltin(list []Word) *Kubectl {
	if len(list) == 0 {
		return nil
	}
	name, operand := list[0].Text, ""
	if len(list) > 1 {
		operand = list[1].Text
	}
	length, isTime := kube.SleepArgument(operand)
	switch {
	case name == "sleep" && len(list) == 2 && isTime && length >= 0:
		return &Kubectl{Verb: Sleep, Removal: Removal{Timeout: length}}
	case name == "wait" && len(list) == 1:
		return &Kubectl{Verb: WaitJobs}
	case name == "exit" && (len(list) == 1 || len(list) == 2 && isTime):
		return &Kubectl{Verb: Exit}
	case name == "set" && strings.HasPrefix(operand, "-") && strings.Contains(operand, "e") && strings.Trim(operand, "-euxo") == "":
		return &Kubectl{Verb: ErrExit}
	}
	return nil
}

// Joint is the shell operator that connects a command to the previous one.
type Joint string

// These are the operators.
const (
	Always      Joint = ""
	IfSucceeded Joint = "&&"
	IfFailed    Joint = "||"
)

// Separator describes the text between two commands.
type Separator struct {
	Joint      Joint
	Background bool // The previous command ends in &.
	Length     int
	Continues  bool // The text that follows is a command, whatever it starts with.
}

// ReadSeparator reads the text that starts where Split stopped. After && and || the next command may be on a later line.
func ReadSeparator(text string) (s Separator) {
	rest := strings.TrimLeft(text, ";&| \t\r")
	switch {
	case strings.HasPrefix(text, string(IfSucceeded)), strings.HasPrefix(text, string(IfFailed)):
		s.Joint = Joint(text[:2])
		for strings.HasPrefix(rest, "\n") || continuation(rest) > 0 {
			rest = strings.TrimLeft(rest[max(1, continuation(rest)):], " \t\r")
		}
		rest = strings.TrimPrefix(rest, "> ")
	case strings.HasPrefix(text, "&"):
		s.Background = true
	}
	s.Length, s.Continues = len(text)-len(rest), len(rest) < len(text) && rest != "" && rest[0] != '\n'
	return s
}

// Chain follows the && and || operators of a script. It resolves the ones that depend only on commands that are not simulated.
type Chain struct{ known, succeeded bool }

// Add records a simulated command. It returns the operator that connects it to the previous simulated command, and false if it is never reached.
func (c *Chain) Add(joint Joint) (Joint, bool) {
	if c.known && joint != Always && c.succeeded != (joint == IfSucceeded) {
		return joint, false
	}
	if c.known {
		joint = Always
	}
	c.known = false
	return joint, true
}

// Skip records a command that changes nothing, and whose success or failure is already known.
func (c *Chain) Skip(joint Joint, succeeds bool) {
	if joint == Always || succeeds != (joint == IfSucceeded) {
		*c = Chain{true, succeeds}
	}
}
