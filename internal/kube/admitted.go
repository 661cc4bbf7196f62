package kube

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Addition is a value that the API server gives a pod from another object, so that the pod's own manifest doesn't show it.
type Addition struct {
	Field AddedField
	From  string // the name of the LimitRange, RuntimeClass or PriorityClass
	// Key is a resource, a label or a toleration. Value is the amount, the label's value or the priority.
	Key, Value string
	Containers int // how many containers get a request or a limit
}

// AddedField is the part of a pod's spec that an Addition fills in.
type AddedField uint8

// These are the values of AddedField.
const (
	AddedRequest AddedField = iota
	AddedLimit
	AddedOverhead
	AddedSelector
	AddedToleration
	AddedPriority
)

// Sentence says which object gives the pod which value.
func (a Addition) Sentence() string {
	switch from := words.Code(a.From); a.Field {
	case AddedRequest, AddedLimit:
		field := map[AddedField]string{AddedRequest: "request", AddedLimit: "limit"}[a.Field]
		return fmt.Sprintf("LimitRange %s gives %s a default %s %s of %s.",
			from, words.Pick(a.Containers, "a container", "each of "+words.Count(a.Containers, "container")), a.Key, field, a.Value)
	case AddedOverhead:
		return fmt.Sprintf("RuntimeClass %s adds %s of %s as overhead.", from, a.Value, a.Key)
	case AddedSelector:
		return fmt.Sprintf("RuntimeClass %s adds %s to the `nodeSelector`.", from, words.Code(a.Key+"="+a.Value))
	case AddedToleration:
		return fmt.Sprintf("RuntimeClass %s adds the toleration %s.", from, words.Code(a.Key))
	case AddedPriority:
	}
	return fmt.Sprintf("A pod that names no PriorityClass gets priority %s from %s, which is the `globalDefault`.", a.Value, words.Code(a.From))
}

// Origins has a sentence for each addition to one of the fields. An empty key stands for all keys.
func (s *PodSpec) Origins(key string, fields ...AddedField) (sentences []string) {
	for _, field := range fields {
		for _, a := range s.Additions {
			if a.Field == field && (key == "" || a.Key == key) {
				sentences = append(sentences, a.Sentence())
			}
		}
	}
	return sentences
}
