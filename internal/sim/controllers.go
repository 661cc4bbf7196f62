package sim

import (
	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/control/attachdetach"
	"github.com/kubewhen/kubewhen/internal/control/controllerref"
	"github.com/kubewhen/kubewhen/internal/control/controlplane"
	"github.com/kubewhen/kubewhen/internal/control/cronjob"
	"github.com/kubewhen/kubewhen/internal/control/daemonset"
	"github.com/kubewhen/kubewhen/internal/control/deployment"
	"github.com/kubewhen/kubewhen/internal/control/disruption"
	"github.com/kubewhen/kubewhen/internal/control/drain"
	"github.com/kubewhen/kubewhen/internal/control/eviction"
	"github.com/kubewhen/kubewhen/internal/control/job"
	"github.com/kubewhen/kubewhen/internal/control/keda"
	"github.com/kubewhen/kubewhen/internal/control/kubectl"
	"github.com/kubewhen/kubewhen/internal/control/kubelet"
	"github.com/kubewhen/kubewhen/internal/control/machineconfig"
	"github.com/kubewhen/kubewhen/internal/control/nodelifecycle"
	"github.com/kubewhen/kubewhen/internal/control/nodepool"
	"github.com/kubewhen/kubewhen/internal/control/operator"
	"github.com/kubewhen/kubewhen/internal/control/persistentvolume"
	"github.com/kubewhen/kubewhen/internal/control/podautoscaler"
	"github.com/kubewhen/kubewhen/internal/control/podgc"
	"github.com/kubewhen/kubewhen/internal/control/replicaset"
	"github.com/kubewhen/kubewhen/internal/control/resourcequota"
	"github.com/kubewhen/kubewhen/internal/control/scheduler"
	"github.com/kubewhen/kubewhen/internal/control/statefulset"
	"github.com/kubewhen/kubewhen/internal/control/tainteviction"
	"github.com/kubewhen/kubewhen/internal/control/upgrade"
)

// controllers lists them in the order in which they hear of a change, and in which they work within an instant.
func controllers() []cluster.Controller {
	return []cluster.Controller{
		&controlplane.Controller{},
		&nodelifecycle.Controller{},
		&podautoscaler.Controller{},
		&keda.Controller{},
		&persistentvolume.Controller{},
		&attachdetach.Controller{},
		&scheduler.Controller{},
		&kubelet.Controller{},
		&controllerref.Controller{},
		&deployment.Controller{},
		&replicaset.Controller{},
		&statefulset.Controller{},
		&daemonset.Controller{},
		&job.Controller{},
		&cronjob.Controller{},
		&operator.Controller{},
		&resourcequota.Controller{},
		&disruption.Controller{},
		&drain.Controller{},
		&tainteviction.Controller{},
		&podgc.Controller{}, // it may remove a pod that the others are being told of
		&eviction.Controller{},
		&machineconfig.Controller{},
		&upgrade.Controller{},
		&nodepool.Controller{},
		&kubectl.Shell{},
		&player{},
	}
}
