package placement

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// reasons is a set of grounds on which a node is refused.
type reasons uint32

const (
	notNamed reasons = 1 << iota // cut by NodeAffinity's pre-filter
	termsConflict
	cordoned
	tainted
	notEnforced
	notSelected
	portTaken
	tooManyPods
	spreadUnlabelled
	spreadSkewed
	affinityUnmet
	antiAffinityUnmet
	existingAntiAffinity
	preemptionUseless
	noVictims
	insufficient // its wording names each resource
	tooSmall     // with insufficient: the request is more than the whole node

	// unresolvable grounds make preemption pass a node over.
	unresolvable = notNamed | termsConflict | cordoned | tainted | notEnforced | notSelected | spreadUnlabelled | affinityUnmet | tooSmall
)

// wordings are upstream's, in the order of the bits.
var wordings = [...]string{
	"node(s) didn't satisfy plugin(s)",
	"pod affinity terms conflict",
	"node(s) were unschedulable",
	"node(s) had untolerated taint(s)",
	"node(s) didn't match scheduler-enforced node affinity",
	"node(s) didn't match Pod's node affinity/selector",
	"node(s) didn't have free ports for the requested pod ports",
	"Too many pods",
	"node(s) didn't match pod topology spread constraints (missing required label)",
	"node(s) didn't match pod topology spread constraints",
	"node(s) didn't match pod affinity rules",
	"node(s) didn't match pod anti-affinity rules",
	"node(s) didn't satisfy existing pods anti-affinity rules",
	"Preemption is not helpful for scheduling",
	"No preemption victims found for incoming pod",
}

// wording is that of the first reason in the set.
func (r reasons) wording() string { return wordings[bits.TrailingZeros32(uint32(r))] }

// histogram counts nodes by reason, for the FailedScheduling text.
type histogram struct {
	fixed [len(wordings)]int
	short []int64 // by the index of the plan's need
}

// add counts one node. Short is read only for the reason insufficient.
func (h *histogram) add(r reasons, short shortage) {
	for rest := r & (insufficient - 1); rest != 0; rest &= rest - 1 {
		h.fixed[bits.TrailingZeros32(uint32(rest))]++
	}
	for i := 0; r&insufficient != 0 && i < len(short); i++ {
		h.short[i] += int64(short[i])
	}
}

func (h *histogram) text(a *attempt) string {
	var entries []string
	for i, count := range h.fixed {
		wording := wordings[i]
		if 1<<i == notNamed {
			wording = a.naming.wording
		}
		if count > 0 {
			entries = append(entries, strconv.Itoa(count)+" "+wording)
		}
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
	return "0/" + strconv.Itoa(nodes) + " nodes are available: " + why + "."
}
