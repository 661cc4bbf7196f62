package review

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
)

// newerCodes are the codes that a baseline without problems can't have, because the release that wrote it didn't look for them.
var newerCodes = []assess.Code{assess.MajorityLost, assess.MaxDoesNotFit, assess.NotReady, NoRequests, InertRule, Webhook, SingleZone, NotReviewed}

// storedPending finds the only size that such a baseline has.
var storedPending = regexp.MustCompile(`has (\d+) Pending pod`)

// migrate converts the findings of a baseline that has no problems, and so has other severities and no sizes. A finding that is no worse than
// it was by the baseline's own measure is replaced with its current form. So is one that the baseline couldn't have had, and its ID is returned too.
func (r *Review) migrate(stored []report.Finding) (findings []report.Finding, uncompared []string) {
	byID := map[string]report.Finding{}
	for _, was := range stored {
		byID[was.ID] = was
		if r.Find(was.ID) == nil {
			findings = append(findings, was)
		}
	}
	uncompared = []string{}
	for _, f := range r.Findings() {
		was, isStored := byID[f.ID()]
		isNewKind := slices.Contains(newerCodes, f.Code) || f.Certainty == assess.Can
		couldBeMissed := !isStored && (f.Severity < assess.High && isNewKind || isRenamed(f, byID))
		if couldBeMissed {
			uncompared = append(uncompared, f.ID())
		}
		if couldBeMissed || isStored && !hasGrown(was, f) {
			findings = append(findings, r.describe(f))
		}
	}
	return findings, uncompared
}

// earlierCodes has, for each newer code that describes a loss of replicas, the code that such a baseline gives the same loss.
var earlierCodes = map[assess.Code]assess.Code{assess.MajorityLost: assess.StaysDegraded, Webhook: assess.DownOnNodeLoss}

// isRenamed reports whether the baseline has the finding's loss under another code, so that the input may not have changed at all.
func isRenamed(f *Finding, stored map[string]report.Finding) bool {
	_, isStored := stored[string(earlierCodes[f.Code])+":"+f.Object]
	return isStored
}

// hasGrown compares a finding with its stored form, in which an outage is high if it lasts indefinitely, and medium otherwise.
func hasGrown(was report.Finding, is *Finding) bool {
	if count := storedPending.FindStringSubmatch(was.Message); count != nil && is.Code == assess.Pending {
		pods, _ := strconv.Atoi(count[1])
		return is.Missing > pods && !strings.HasPrefix(is.Object, "StatefulSet/") // Its missing pods include those that wait for the Pending one.
	}
	return is.Code.IsDown() && is.Down == result.Never && is.Certainty == assess.Will && was.Severity != assess.High.String()
}
