package session

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// form reads the fields of a submitted form.
func (a use) form() map[string]string {
	var fields map[string]string
	_ = json.Unmarshal([]byte(a.value), &fields) // The shell wrote this JSON. If it has no fields, the caller's checks fail.
	for name, value := range fields {
		fields[name] = strings.TrimSpace(value)
	}
	return fields
}

// taint adds a taint. If the field "was" names an existing taint, it changes or removes that taint instead.
func (a use) taint() error {
	fields := a.form()
	key, value, was := fields["key"], fields["value"], fields["was"]
	if fields["verb"] == "remove" {
		return a.addEvent("taint", was+"-")
	}
	if key == "" {
		return errors.New("enter a key for the taint, such as `dedicated`")
	}
	const rule = "Use up to 63 letters, digits, dashes, dots and underscores, starting and ending with a letter or digit"
	if kube.QualifiedNameFault(key) != "" {
		return errors.New("the key isn't valid. " + rule + ". A key can have a domain prefix, as in `example.com/gpu`")
	}
	if kube.LabelValueFault(value) != "" {
		return errors.New("the value isn't valid. " + rule + ". A value can also be empty")
	}
	taint := kube.Taint{Key: key, Value: value, Effect: fields["effect"]}
	if was != "" && was != key+":"+taint.Effect {
		return a.addEvent("taint", was+"-", taint.String(), "--overwrite")
	}
	return a.addEvent("taint", taint.String(), "--overwrite")
}

func (a use) shortage() error {
	fields := a.form()
	if amount, err := kube.ParseQuantity(fields["short"]); err != nil || amount.Amount(kube.Memory) <= 0 {
		return errors.New("enter an amount, such as `2Gi`")
	}
	return a.addEvent("pressure", fields["resource"], fields["short"])
}
