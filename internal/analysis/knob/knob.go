// Package knob lists the numbers in the input that a slider can change, and turns a new value into an edit of the YAML.
package knob

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Unit is what a knob's value counts.
type Unit uint8

// These are the units.
const (
	Count Unit = iota
	Seconds
	Millicores
	Mebibytes
)

// Knob is one number in the input.
type Knob struct {
	// ID stays the same while the value changes, even if the first change adds the field. It is a name, a space and the ID of an object.
	ID      string
	Field   string // This is the field's name, as the YAML spells it.
	Subject string // This says whose field it is, in a few words.
	Unit    Unit

	Value, Min, Max, Step int64

	// Item is the object that has the field. It is nil for the Scenario, which may not exist yet.
	Item *manifest.Item
	Path string
	// write returns the changes that give the field a value.
	write func(value int64) []edit.Change
}

// scenarioID is the object in the ID of a knob that edits the Scenario.
const scenarioID = "Scenario"

// Changes returns the changes to the knob's object that set the value.
func (k Knob) Changes(value int64) []edit.Change { return k.write(value) }

// Text writes the value with its unit.
func (k Knob) Text() string { return k.Unit.format(k.Value) }

func (u Unit) format(value int64) string {
	switch u {
	case Seconds:
		return words.Duration(kube.Seconds(value))
	case Millicores:
		if value%1000 != 0 {
			return strconv.FormatInt(value, 10) + "m"
		}
		value /= 1000
	case Mebibytes:
		if value%1024 != 0 {
			return strconv.FormatInt(value, 10) + "Mi"
		}
		return strconv.FormatInt(value/1024, 10) + "Gi"
	case Count:
	}
	return strconv.FormatInt(value, 10)
}

// asNumber makes the knob write its value to its path as a plain number.
func (k Knob) asNumber() Knob {
	k.write = func(value int64) []edit.Change { return []edit.Change{edit.Set(k.Path, tree.Int(value))} }
	return k
}

// asText makes the knob write its value to its path as a string with a unit.
func (k Knob) asText() Knob {
	k.write = func(value int64) []edit.Change {
		return []edit.Change{edit.Set(k.Path, tree.Str(k.Unit.format(value)))}
	}
	return k
}

// upTo sets the knob's maximum to the usual one, doubled until it includes the value.
func (k Knob) upTo(usual int64) Knob {
	k.Max = usual
	for k.Max < k.Value && k.Max < math.MaxInt64/2 {
		k.Max *= 2
	}
	return k
}

// Find returns the knob with that ID.
func Find(run *result.Run, id string) (found Knob, exists bool) {
	name, object, _ := strings.Cut(id, " ")
	var candidates []Knob
	switch item := run.Input().Find(object); {
	case name == delayName:
		candidates = []Knob{Delay(run, object)}
	case object == scenarioID:
		candidates = append(Latency(run), Events(run)...)
	case item != nil:
		candidates = Of(run, item)
		if spec, _ := kube.SpecOf(item.Object); spec != nil {
			for i := range spec.Tolerations {
				threshold, _ := Threshold(run, item, i)
				candidates = append(candidates, threshold)
			}
		}
	}
	if at := slices.IndexFunc(candidates, func(k Knob) bool { return k.ID == id }); at >= 0 {
		return candidates[at], true
	}
	return Knob{}, false
}
