package assess

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// occasions end a title. Each says when the result of a test happens.
var occasions = [TestCount]string{
	NodeLoss: "if a node fails", ZoneLoss: "if a zone fails", Drain: "if a node is drained", Upgrade: "during a rolling upgrade", Restart: "if it is restarted",
}

// title words a row whose wording depends on its certainty.
func (r *Row) title() string {
	name, when, can := words.Code(r.Name), occasions[r.Test], r.Certainty == Can
	verb := func(certain, possible string) string { return name + " " + words.Pick(rank(can), possible, certain) }
	switch {
	case r.Code == DrainBlocked && !r.meant:
		return verb("blocks", "can block") + " a node drain."
	case r.Code == NotReady && r.isJob:
		return verb("has", "can have") + " a pod that never starts."
	case r.Code == NotReady:
		return fmt.Sprintf("%s %s that never %s Ready.", verb("has", "can have"), words.Count(r.Missing, "replica"), words.Pick(r.Missing, "becomes", "become"))
	case r.Code == MaxDoesNotFit && can:
		return fmt.Sprintf("%s can be stuck at %s of the %s that its HPA allows.", name, words.Number(r.Ready), words.Count(r.Replicas, "replica"))
	case r.Code == RolloutStuck && can:
		return name + " can get stuck in a rollout."
	case r.Code == MajorityLost:
		return fmt.Sprintf("%s its majority %s, with %s of %s replicas left.", verb("loses", "can lose"), when, words.Number(r.Ready), words.Number(r.Replicas))
	case r.Code == StaysDegraded:
		return fmt.Sprintf("%s at %s of %s %s.", verb("stays", "can stay"), words.Number(r.running-r.Missing), words.Count(r.Replicas, "replica"), when)
	case !r.Code.IsDown():
		return r.Title
	case r.running > 1:
		return fmt.Sprintf("%s %s replicas %s, and %s.", verb("loses", "can lose"), words.Pick(r.running-1, "both", "all "+words.Number(r.running)), when, r.ending())
	case r.Down == result.Never:
		return verb("stays", "can stay") + " down " + when + "."
	case r.Down == 0:
		return verb("is", "can be") + " briefly interrupted " + when + "."
	}
	return fmt.Sprintf("%s down for %s%s %s.", verb("is", "can be"), words.Pick(rank(r.Test == Upgrade), "a total of ", ""), words.Duration(r.Down), when)
}

// ending says how an outage of several replicas ends.
func (r *Row) ending() string {
	switch {
	case !r.Recovers:
		return "does not recover by itself"
	case r.Down == 0:
		return "is briefly interrupted"
	}
	return "is then down for " + words.Duration(r.Down)
}

// placement says how the replicas come to be so few, or to share a node or a zone. It is "" if that is not the cause.
func (r *Row) placement() string {
	if r.Trial.Placement.AtMinimum {
		return fmt.Sprintf("Its HPA can scale it down to %s.", words.Count(r.Replicas, "replica"))
	}
	if r.Cause != Colocated {
		return ""
	}
	pods, where := words.Number(r.taken)+" of its pods", "on "+words.Code(r.Trial.Target.Name)
	if r.taken == r.running {
		pods = words.Pick(r.taken-1, "both of its pods", "all of its pods")
	}
	if r.Test == ZoneLoss {
		where = "in zone " + words.Code(r.Trial.Target.Name)
	}
	switch {
	case r.Unlikely:
		return fmt.Sprintf("Only a preference keeps %s from being scheduled %s.", pods, where)
	case r.Certainty == Can:
		return fmt.Sprintf("Nothing keeps %s from being scheduled %s.", pods, where)
	case r.Trial.Placement.Only != "":
		return fmt.Sprintf("Even if they are as far apart as they can be, %s are %s.", pods, where)
	}
	return fmt.Sprintf("The cluster has %s %s.", pods, where)
}
