package placement

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// reasons is a bit set of the reasons why a node is filtered out.
type reasons uint32

const mostReasons = 32

// These are filled in as each plugin declares its reasons.
var (
	wordings []string // upstream's, in the order of the bits
	// unresolvable holds the reasons that preemption can't fix, so it skips nodes that have them.
	unresolvable reasons
)

func reason(wording string) reasons {
	if len(wordings) == mostReasons {
		panic("the type reasons needs more bits")
	}
	wordings = append(wordings, wording)
	return 1 << (len(wordings) - 1)
}

func unresolvableReason(wording string) reasons {
	r := reason(wording)
	unresolvable |= r
	return r
}

// wording returns upstream's message for the first reason in the set.
func (r reasons) wording() string { return wordings[bits.TrailingZeros32(uint32(r))] }

// histogram counts nodes by reason, for the FailedScheduling text.
type histogram struct {
	fixed    [mostReasons]int
	short    []int64        // by the index of the plan's need
	byDriver map[string]int // for noDriver
}

// add counts the node that was just checked. It reads short only if the reasons include insufficient.
func (h *histogram) add(a *attempt, r reasons, short shortage) {
	if r&noDriver != 0 {
		if h.byDriver == nil {
			h.byDriver = map[string]int{}
		}
		h.byDriver[a.volumes.missing]++
	}
	for rest := r &^ (insufficient | tooSmall | noDriver); rest != 0; rest &= rest - 1 {
		h.fixed[bits.TrailingZeros32(uint32(rest))]++
	}
	for i := 0; r&insufficient != 0 && i < len(short); i++ {
		h.short[i] += int64(short[i])
	}
}

func (h *histogram) text(a *attempt) string {
	var entries []string
	for i, count := range h.fixed[:len(wordings)] {
		wording := wordings[i]
		switch reasons(1 << i) {
		case notNamed:
			wording = a.naming.wording
		case lateFault:
			wording = a.volumes.late.Reason
		case noClaim:
			wording += a.volumes.lookup
		}
		if count > 0 {
			entries = append(entries, strconv.Itoa(count)+" "+wording)
		}
	}
	for driver, count := range h.byDriver {
		entries = append(entries, strconv.Itoa(count)+" "+driver+noDriver.wording())
	}
	for i, count := range h.short {
		if count > 0 {
			entries = append(entries, strconv.FormatInt(count, 10)+" Insufficient "+a.plan.needs[i].resource)
		}
	}
	slices.Sort(entries)
	return noneAvailable(len(a.layout.present), strings.Join(entries, ", "))
}

func noneAvailable(nodes int, why string) string {
	return "0/" + strconv.Itoa(nodes) + " nodes are available: " + why
}
