package command

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// The shell's own commands that bear on when the next one runs.
const (
	Sleep    Verb = "sleep"
	WaitJobs Verb = "wait for jobs"
	Exit     Verb = "exit"
	ErrExit  Verb = "set -e"
)

// ParseBuiltin gives nil for any other command.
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

// Joint is what ties a command to the one before it. Its values are the shell's.
type Joint string

// The joints.
const (
	Always      Joint = ""
	IfSucceeded Joint = "&&"
	IfFailed    Joint = "||"
)

// Separator is what stands between two commands.
type Separator struct {
	Joint      Joint
	Background bool // the one before ends in &
	Length     int
	Continues  bool // a command follows, whatever it begins with
}

// ReadSeparator takes the text from where Split stopped. After && and || the next command may be on a later line.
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

// Chain takes the commands of a script in turn, and works out what depends only on those that are not run here.
type Chain struct{ known, succeeded bool }

// Add is for a command that is run. It gives the joint to the last such command, and false if this one is never reached.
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

// Skip is for a command that changes nothing, and is known to succeed or to fail.
func (c *Chain) Skip(joint Joint, succeeds bool) {
	if joint == Always || succeeds != (joint == IfSucceeded) {
		*c = Chain{true, succeeds}
	}
}
