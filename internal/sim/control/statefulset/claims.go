package statefulset

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// withClaims adds a pod's own PVCs to its spec, replacing any volumes with the same names.
func (s statefulSet) withClaims(spec *kube.PodSpec, pod string) *kube.PodSpec {
	own := *spec
	own.Volumes = slices.Clone(spec.Volumes)
	for i, v := range own.Volumes { // The template of a StatefulSet that was inferred from a pod still names that pod's PVCs.
		if s.w.Inferred && v.PersistentVolumeClaim != nil {
			if template, numbered := s.templateOf(v.PersistentVolumeClaim.ClaimName); numbered {
				own.Volumes[i].PersistentVolumeClaim = &kube.ClaimSource{ClaimName: template + "-" + pod}
			}
		}
	}
	for _, template := range s.object.Spec.VolumeClaimTemplates {
		if name := template.Metadata.Name; !template.Blank() {
			own.Volumes = slices.DeleteFunc(own.Volumes, func(v kube.Volume) bool { return v.Name == name })
			own.Volumes = append(own.Volumes, kube.Volume{Name: name, PersistentVolumeClaim: &kube.ClaimSource{ClaimName: name + "-" + pod}})
		}
	}
	return &own
}

// templateOf extracts the template's name from a PVC name of the form TEMPLATE-SET-ORDINAL.
func (s statefulSet) templateOf(claim string) (template string, numbered bool) {
	stem := strings.TrimRight(claim, "0123456789")
	template, numbered = strings.CutSuffix(stem, "-"+s.w.Name+"-")
	return template, numbered && stem != claim
}

// createClaims creates a pod's missing PVCs. It reports false if one of them is rejected or is still being deleted.
func (s statefulSet) createClaims(pod string) bool {
	in, w := s.cluster, s.w
	for i := range s.object.Spec.VolumeClaimTemplates {
		template := &s.object.Spec.VolumeClaimTemplates[i]
		name := template.Metadata.Name + "-" + pod
		switch claim := in.FindClaim(w.Namespace, name, in.Now); {
		case template.Blank():
		case claim == nil || claim.Gone != cluster.Never:
			object := template.Claim(w.Namespace, name)
			for key, value := range w.Selector.MatchLabels {
				object.Metadata.Labels = object.Metadata.Labels.With(key, value)
			}
			if !admission.For(in).MayCreateClaim(w, object) {
				return false
			}
			in.AddClaim(object, nil)
			in.Log(w.Key(), "SuccessfulCreate", "Create Claim "+name+" Pod "+pod+" in StatefulSet "+w.Name+" success")
		case claim.Deleted != cluster.Never:
			s.block(pod, "pvc "+name+" is being deleted")
			return false
		}
	}
	return true
}

// claimChanged lets a StatefulSet recreate a deleted PVC for a pod that is Pending or has not been created yet.
func (c *Controller) claimChanged(claim *cluster.Claim) {
	if claim.Gone == cluster.Never || c.cluster.Stage == cluster.Placing {
		return
	}
	c.unblock()
	for p := range c.cluster.UsersOf(claim.Key()) {
		c.cluster.Workload(c.cluster.Workloads[p.Owner]).Enqueue()
	}
}

// podGone deletes the PVCs of a pod that was removed by a scale-down, if the retention policy is Delete.
func (s statefulSet) podGone(p *cluster.Pod) {
	if s.inRange(p) || s.object.Spec.PersistentVolumeClaimRetentionPolicy.WhenScaled != "Delete" {
		return
	}
	for _, claim := range s.cluster.ClaimsOf(p, s.cluster.Now) {
		if claim != nil && s.owns(claim) {
			s.cluster.Claim(claim).Delete()
		}
	}
}

func (s statefulSet) owns(claim *cluster.Claim) bool {
	name, numbered := s.templateOf(claim.Metadata.Name)
	return numbered && claim.Metadata.Namespace == s.w.Namespace &&
		slices.ContainsFunc(s.object.Spec.VolumeClaimTemplates, func(t kube.ClaimTemplate) bool { return t.Metadata.Name == name })
}

// setDeleted deletes the PVCs of a deleted StatefulSet, if the retention policy is Delete. It keeps the PVCs of orphaned pods.
func (c *Controller) setDeleted(w *cluster.Workload) {
	if w.Kind != "StatefulSet" {
		return
	}
	s := c.setOf(w)
	if s.object.Spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted != "Delete" {
		return
	}
	for _, claim := range c.cluster.Claims {
		if s.owns(claim) && !slices.ContainsFunc(slices.Collect(c.cluster.UsersOf(claim.Key())), (*cluster.Pod).Active) {
			c.cluster.Claim(claim).Delete()
		}
	}
}
