package sim

import (
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/attachdetach"
	"github.com/kubewhen/kubewhen/internal/sim/control/controllerref"
	"github.com/kubewhen/kubewhen/internal/sim/control/controlplane"
	"github.com/kubewhen/kubewhen/internal/sim/control/cronjob"
	"github.com/kubewhen/kubewhen/internal/sim/control/daemonset"
	"github.com/kubewhen/kubewhen/internal/sim/control/deployment"
	"github.com/kubewhen/kubewhen/internal/sim/control/disruption"
	"github.com/kubewhen/kubewhen/internal/sim/control/drain"
	"github.com/kubewhen/kubewhen/internal/sim/control/eviction"
	"github.com/kubewhen/kubewhen/internal/sim/control/job"
	"github.com/kubewhen/kubewhen/internal/sim/control/keda"
	"github.com/kubewhen/kubewhen/internal/sim/control/kubectl"
	"github.com/kubewhen/kubewhen/internal/sim/control/kubelet"
	"github.com/kubewhen/kubewhen/internal/sim/control/machineconfig"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodelifecycle"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodepool"
	"github.com/kubewhen/kubewhen/internal/sim/control/operator"
	"github.com/kubewhen/kubewhen/internal/sim/control/persistentvolume"
	"github.com/kubewhen/kubewhen/internal/sim/control/podautoscaler"
	"github.com/kubewhen/kubewhen/internal/sim/control/podgc"
	"github.com/kubewhen/kubewhen/internal/sim/control/replicaset"
	"github.com/kubewhen/kubewhen/internal/sim/control/resourcequota"
	"github.com/kubewhen/kubewhen/internal/sim/control/scheduler"
	"github.com/kubewhen/kubewhen/internal/sim/control/statefulset"
	"github.com/kubewhen/kubewhen/internal/sim/control/tainteviction"
	"github.com/kubewhen/kubewhen/internal/sim/control/upgrade"
)

// controllers returns the controllers in the order in which they are notified of changes and run within an instant.
func controllers() []cluster.Controller {
	return []cluster.Controller{
		&admission.Controller{},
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
		&podgc.Controller{}, // It comes late because it may remove a pod that the others are being notified about.
		&eviction.Controller{},
		&machineconfig.Controller{},
		&upgrade.Controller{},
		&nodepool.Controller{},
		&kubectl.Shell{},
		&player{},
	}
}
