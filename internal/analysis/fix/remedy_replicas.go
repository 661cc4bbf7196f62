package fix

import (
	"cmp"
	"fmt"
	"math"
	"regexp"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// manyReplicas ends the title of a fix that adds a second replica, because a simulation can't tell whether the app supports that.
const manyReplicas = ", if the app supports multiple replicas"

func (s *Search) moreReplicas(run *result.Run, w result.Workload) (remedies []remedy) {
	if kube.ReplicatedOf(w.Object()) == nil {
		return nil
	}
	replicas := max(1, run.Settled().FindRoot(w.Key()).Replicas())
	for extra := 1; extra <= 2; extra++ {
		r := s.scaling(run, w, replicas+extra)
		if r.objection != "" {
			return []remedy{r}
		}
		r.title += words.Pick(max(replicas, s.run.Settled().FindRoot(w.Key()).Replicas()), manyReplicas, "") // A trial may have scaled it down.
		remedies = append(remedies, r)
	}
	return remedies
}

// scaling sets the number of replicas in the field that decides it. That is the minimum of the workload's autoscaler, if it has one.
func (s *Search) scaling(run *result.Run, w result.Workload, replicas int) remedy {
	title, count := fmt.Sprintf("Run %d replicas of %s", replicas, words.Code(w.Name())), tree.Int(int64(replicas))
	r := changing(asWritten(run, w), "replicas", title, edit.Set("spec.replicas", count))
	for _, item := range s.before.Autoscalers(w.Key()) {
		field, most := "minReplicas", int64(s.before.MaxReplicas(w.Key()))
		if scaled, isKEDA := item.Object.(*dialect.ScaledObject); isKEDA {
			field, most = "minReplicaCount", kube.Or(scaled.Spec.MaxReplicaCount, math.MaxInt32)
		} else if item.Object.Head().Metadata.Controller() != nil {
			r.objection = "Its HPA sets the number of replicas, and another controller manages that HPA."
			continue
		}
		r = changing(item, "replicas", fmt.Sprintf("Run at least %d replicas of %s (%s in its %s)", replicas, words.Code(w.Name()),
			words.Code(field+": "+count.Text), item.Kind), edit.Set("spec."+field, count))
		if int64(replicas) > most {
			r.objection = fmt.Sprintf("Its %s allows at most %s.", item.Kind, words.Count(int(most), "replica"))
		}
		break
	}
	r.objection = cmp.Or(whyNoSharing(run, w), r.objection)
	if w.Replicas() == 1 {
		r.objection = cmp.Or(r.objection, whyNoOverlap(w), whyNoSecondCopy(w))
	}
	return r
}

// whyNoOverlap is "" unless the workload's strategy says that two of its pods must never run at the same time.
func whyNoOverlap(w result.Workload) string {
	if !kube.Deploys(w.Kind()) || w.Object() == nil {
		return ""
	}
	d := kube.DeploymentOf(w.Object())
	if d.Spec.Strategy.Type == "Recreate" {
		return "Its `Recreate` strategy says that an old and a new pod must never run at the same time."
	}
	if surge, _ := d.Bounds(); surge.Value == 0 {
		return "Its `maxSurge: 0` says that no extra pod may run."
	}
	return ""
}

// whyNoSharing is "" unless all the workload's pods would need one volume that only one node can use.
func whyNoSharing(run *result.Run, w result.Workload) string {
	spec, _ := kube.SpecOf(w.Object())
	for _, claim := range run.Claims() {
		if object := claim.Object(); object.Metadata.Namespace == w.Namespace() && !kube.Shared(object.Spec.AccessModes) && spec.UsesClaim(claim.Name()) {
			return fmt.Sprintf("Every pod would use PVC %s, which only one node can mount at a time.", words.Code(claim.Name()))
		}
	}
	return ""
}

// dataStore matches the images of programs whose copies don't share their data unless they are set up to.
var dataStore = regexp.MustCompile(`(?:^|/)(postgres(?:ql)?|mysql|mariadb|mongo(?:db)?|redis|valkey|rabbitmq|etcd|zookeeper|kafka|elasticsearch|opensearch|cassandra|minio)(?:$|[:@])`)

func whyNoSecondCopy(w result.Workload) string {
	if set, is := w.Object().(*kube.StatefulSet); is && set.Spec.VolumeClaimTemplates != nil {
		return "A second replica would get an empty volume of its own. That helps only if the app is set up to replicate its data."
	}
	if spec, _ := kube.SpecOf(w.Object()); len(spec.Containers) > 0 {
		if store := dataStore.FindStringSubmatch(spec.Containers[0].Image); store != nil {
			return fmt.Sprintf("A second replica of %s would have data of its own. That helps only if replication is set up.", words.Code(store[1]))
		}
	}
	return ""
}
