package resourcequota

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
)

func limitsClaims(name string) bool {
	return strings.HasSuffix(name, "persistentvolumeclaims") || strings.HasSuffix(name, "requests.storage")
}

// claimUsage is what a PVC counts toward a quota, both in total and for its StorageClass.
func (c *Controller) claimUsage(claim *kube.Claim) usage {
	u := usage{"persistentvolumeclaims": 1, "count/persistentvolumeclaims": 1, "requests.storage": claim.Size().Value}
	class, stated := claim.Class()
	if !stated {
		class = control.DefaultClass(c.cluster)
	}
	if prefix := class + ".storageclass.storage.k8s.io/"; class != "" {
		u[prefix+"persistentvolumeclaims"], u[prefix+"requests.storage"] = 1, claim.Size().Value
	}
	return u
}

// checkClaim returns the API server's error if a new PVC would exceed a quota. A quota with scopes applies only to pods.
func (c *Controller) checkClaim(owner *cluster.Workload, claim *kube.Claim) string {
	for i := range c.ledgers {
		l, spec := &c.ledgers[i], &c.ledgers[i].quota.Spec
		if l.quota.Metadata.Namespace != claim.Metadata.Namespace || len(spec.Scopes)+len(spec.ScopeSelector.MatchExpressions) > 0 ||
			!slices.ContainsFunc(kube.Keys(spec.Hard), limitsClaims) {
			continue
		}
		if why := l.exceeded(c.claimUsage(claim), c.usedByClaims(l, owner)); why != "" {
			return why
		}
	}
	return ""
}

// usedByClaims adds up the PVCs in a quota's namespace, and the part of its status.used that none of them explains.
func (c *Controller) usedByClaims(l *ledger, asking *cluster.Workload) usage {
	in, used, rest := c.cluster, usage{}, usage{}
	if asking == nil || !c.wasCounted(asking, false) {
		rest.add(l.rest, 1)
	}
	in.Charge(len(in.Claims))
	for _, claim := range in.Claims {
		if claim.Metadata.Namespace != l.quota.Metadata.Namespace {
			continue
		}
		own := c.claimUsage(claim.Claim)
		if claim.Gone == cluster.Never {
			used.add(own, 1)
		}
		if c.claimWasCounted(claim) {
			rest.add(own, -1)
		}
	}
	for name, amount := range rest {
		used[name] += max(0, amount)
	}
	return used
}

// claimWasCounted reports whether status.used already includes a PVC. It does if the PVC is in the dump, or stands in for one that the dump omits.
func (c *Controller) claimWasCounted(claim *cluster.Claim) bool {
	if claim.Item != nil || claim.Created > 0 {
		return claim.Metadata.Live()
	}
	for p := range c.cluster.UsersOf(claim.Key()) {
		root := c.cluster.Root(p)
		return root.Object == nil || root.Object.Head().Metadata.Live()
	}
	return false
}
