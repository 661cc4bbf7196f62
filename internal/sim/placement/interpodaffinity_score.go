package placement

import (
	"math"

	"github.com/kubewhen/kubewhen/internal/kube"
)

func scorePodAffinity(a *attempt, raw, normalized []int64) bool {
	var pull field
	prefers, found, args := false, false, &a.profile.podAffinity
	for i := range a.shape.terms {
		if term := &a.shape.terms[i]; term.kind == preferred {
			prefers, found = true, a.layer(&pull, term.topologyKey).addPods(a.tally(&term.podFilter).all, term.weight) > 0 || found
		}
	}
	if args.IgnorePreferredTermsOfExistingPods && !prefers {
		return false
	}
	for _, id := range a.affinity.theirTerms {
		weight := a.peers.terms[id].weight
		if a.peers.terms[id].kind == requiredAffinity {
			weight = kube.Or(args.HardPodAffinityWeight, 1)
		}
		found = weight != 0 && a.addHolders(&pull, id, weight) || found
	}
	if !found {
		return false
	}
	lowest, highest := int64(math.MaxInt64), int64(math.MinInt64)
	for i, id := range a.feasible {
		raw[i] = pull.at(id)
		lowest, highest = min(lowest, raw[i]), max(highest, raw[i])
	}
	for i, value := range raw {
		normalized[i] = int64(100 * (float64(value-lowest) / float64(max(highest-lowest, 1))))
	}
	return true
}
