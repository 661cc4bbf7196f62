package admission

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// MayCreateClaim runs admission on a PVC that a StatefulSet needs for a new pod, and reports whether the API server accepts it.
func (a *Controller) MayCreateClaim(w *cluster.Workload, claim *kube.Claim) bool {
	fault, full := a.againstClaim(w, claim)
	if fault != "" {
		a.refuse(w, reason.ClaimOfWorkload, forbidden(claim), fault, full)
	}
	return fault == ""
}

// PassesClaim is like MayCreateClaim for any other PVC, and reports a rejection at the given item. The owner may be nil.
func (a *Controller) PassesClaim(owner *cluster.Workload, claim *kube.Claim, item *manifest.Item) bool {
	if claim.Metadata.Live() {
		return true
	}
	fault, _ := a.againstClaim(owner, claim)
	if fault != "" {
		a.cluster.Note(item, problem.Warning, problem.Refused, "metadata.name", "The API server rejects PVC %s: %s",
			words.Code(claim.Metadata.Name), words.Sentence(forbidden(claim)+": "+fault))
	}
	return fault == ""
}

func forbidden(claim *kube.Claim) string {
	return `persistentvolumeclaims "` + claim.Metadata.Name + `" is forbidden`
}

func (a *Controller) againstClaim(owner *cluster.Workload, claim *kube.Claim) (fault string, full bool) {
	var faults []string
	size := claim.Size()
	for _, limit := range a.limits(claim.Metadata.Namespace) {
		if limit.Type != "PersistentVolumeClaim" {
			continue
		}
		rule := " storage usage per PersistentVolumeClaim is "
		if least, set := limit.Min[kube.Storage]; set && size.Value < least.Value {
			faults = append(faults, "minimum"+rule+least.Canonical(kube.Storage)+", but request is "+size.Canonical(kube.Storage))
		}
		if most, set := limit.Max[kube.Storage]; set && size.Value > most.Value {
			faults = append(faults, "maximum"+rule+most.Canonical(kube.Storage)+", but request is "+size.Canonical(kube.Storage))
		}
	}
	if faults != nil {
		return aggregate(faults), false
	}
	fault = a.cluster.Ask.ClaimOverQuota(owner, claim)
	return fault, fault != ""
}
