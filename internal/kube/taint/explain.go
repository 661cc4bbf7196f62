package taint

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Comparison is one taint held against a pod's tolerations.
type Comparison struct {
	Taint      kube.Taint
	Toleration int // the one that matches, else the nearest miss, else -1
	Tolerated  bool
	Why        string
}

// Compare spells out why a taint is or is not tolerated.
func (m Matcher) Compare(tolerations []kube.Toleration, taint kube.Taint) Comparison {
	c := Comparison{Taint: taint, Toleration: m.First(tolerations, &taint), Why: "no toleration has the key " + taint.Key}
	c.Tolerated = c.Toleration >= 0
	for i := 0; i < len(tolerations) && c.Toleration < 0; i++ {
		if tolerations[i].Key == taint.Key || tolerations[i].Key == "" {
			c.Toleration = i
		}
	}
	if c.Toleration >= 0 {
		c.Why = m.why(&tolerations[c.Toleration], &taint, c.Tolerated)
	}
	return c
}

func (m Matcher) why(toleration *kube.Toleration, taint *kube.Taint, tolerated bool) string {
	is := "is"
	if !tolerated {
		is = "is not"
	}
	_, numeric := kube.ParseDecimal(taint.Value)
	switch {
	case toleration.Effect != "" && toleration.Effect != taint.Effect:
		return "the toleration is for " + toleration.Effect + ", the taint is " + taint.Effect
	case toleration.Operator == "Exists":
		return "Exists accepts any value"
	case toleration.Operator != "Gt" && toleration.Operator != "Lt":
		return fmt.Sprintf("the taint's %q %s equal to %q", taint.Value, is, toleration.Value)
	case !m.Comparisons:
		return "with the feature gate off, " + toleration.Operator + " matches nothing"
	case !numeric:
		return fmt.Sprintf("the taint's %q is not a plain whole number", taint.Value)
	case toleration.Operator == "Gt":
		return fmt.Sprintf("the taint's %s %s greater than %s", taint.Value, is, toleration.Value)
	}
	return fmt.Sprintf("the taint's %s %s less than %s", taint.Value, is, toleration.Value)
}
