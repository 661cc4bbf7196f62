package taint

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Comparison is the result of checking one taint against a pod's tolerations.
type Comparison struct {
	Taint      kube.Taint
	Toleration int // This is the index of the toleration that matches, or else of the closest one, or else -1.
	Tolerated  bool
	Why        string // This is one whole sentence.
}

// Compare explains why a taint is or is not tolerated.
func (m Matcher) Compare(tolerations []kube.Toleration, taint kube.Taint) Comparison {
	c := Comparison{Taint: taint, Toleration: m.First(tolerations, &taint)}
	c.Tolerated = c.Toleration >= 0
	for i := 0; i < len(tolerations) && c.Toleration < 0; i++ {
		if tolerations[i].Key == taint.Key || tolerations[i].Key == "" {
			c.Toleration = i
		}
	}
	if c.Toleration >= 0 {
		c.Why = m.why(&tolerations[c.Toleration], &taint, c.Tolerated)
	} else {
		c.Why = "The pod has no toleration for the key " + words.Code(taint.Key) + "."
	}
	return c
}

func (m Matcher) why(toleration *kube.Toleration, taint *kube.Taint, tolerated bool) string {
	is := "is"
	if !tolerated {
		is = "is not"
	}
	compared := func(relation string) string {
		return fmt.Sprintf("The taint's value %s %s %s the toleration's value %s.", words.Code(taint.Value), is, relation, words.Code(toleration.Value))
	}
	_, numeric := kube.ParseDecimal(taint.Value)
	switch {
	case toleration.Effect != "" && toleration.Effect != taint.Effect:
		return fmt.Sprintf("The toleration is for %s, but the taint's effect is %s.", words.Code(toleration.Effect), words.Code(taint.Effect))
	case toleration.Operator == "Exists":
		return "The toleration's operator is `Exists`, which matches any value."
	case !toleration.Compares():
		return compared("equal to")
	case !m.Comparisons:
		return fmt.Sprintf("%s matches nothing while the `TaintTolerationComparisonOperators` feature gate is off.", words.Code(toleration.Operator))
	case !numeric:
		return fmt.Sprintf("The taint's value %s is not a plain integer, so %s can't compare it.", words.Code(taint.Value), words.Code(toleration.Operator))
	case toleration.Operator == "Gt":
		return compared("greater than")
	}
	return compared("less than")
}
