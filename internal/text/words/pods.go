package words

// Pod is how a sentence refers to a pod. A generated name is mostly a hash, so such a pod is called after its workload.
type Pod struct {
	Name     string // This is the pod's own name, without the namespace.
	Workload string // This is "" if the pod's own name is stable, as in a StatefulSet.
}

// A introduces the pod: "a `web` pod", or "`db-0`".
func (p Pod) A() string {
	if p.Workload == "" {
		return Code(p.Name)
	}
	return A(Code(p.Workload)) + " pod"
}

// The refers to a pod that the reader already knows: "the `web` pod", or "`db-0`".
func (p Pod) The() string {
	if p.Workload == "" {
		return Code(p.Name)
	}
	return "the " + Code(p.Workload) + " pod"
}

// Beside introduces the pod after another has been mentioned. It gives "another `web` pod" if both have the same workload.
func (p Pod) Beside(mentioned Pod) string {
	if p.Workload != "" && p.Workload == mentioned.Workload {
		return "another " + Code(p.Workload) + " pod"
	}
	return p.A()
}

// Pods lists pods and counts those of each workload: "3 `web` pods and `db-0`". After the first few entries it counts the other pods.
func Pods(pods []Pod, few int) string {
	var groups []Pod
	counts := map[Pod]int{}
	for _, p := range pods {
		if p.Workload != "" {
			p.Name = ""
		}
		if counts[p] == 0 {
			groups = append(groups, p)
		}
		counts[p]++
	}
	var entries []string
	left := len(pods)
	for i, p := range groups {
		if i == few && len(groups) > few+1 {
			entries = append(entries, Count(left, "other pod"))
			break
		}
		left -= counts[p]
		switch {
		case counts[p] == 1:
			entries = append(entries, p.A())
		case p.Workload == "":
			entries = append(entries, Number(counts[p])+" pods named "+Code(p.Name))
		default:
			entries = append(entries, Number(counts[p])+" "+Code(p.Workload)+" pods")
		}
	}
	return And(entries)
}
