package session

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// form reads the fields of one that was sent.
func (a use) form() map[string]string {
	var fields map[string]string
	_ = json.Unmarshal([]byte(a.value), &fields) // the shell wrote it; and with no fields, each check below fails
	for name, value := range fields {
		fields[name] = strings.TrimSpace(value)
	}
	return fields
}

// taint adds one, changes the one named in "was", or removes that.
func (a use) taint() error {
	fields := a.form()
	key, value, was := fields["key"], fields["value"], fields["was"]
	if fields["verb"] == "remove" {
		return a.addEvent("taint", was+"-")
	}
	if key == "" {
		return errors.New("give the taint a key, such as dedicated")
	}
	const rule = "up to 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end"
	if kube.QualifiedNameFault(key) != "" {
		return errors.New("a key is " + rule + ". It may follow a domain, as in example.com/gpu")
	}
	if kube.LabelValueFault(value) != "" {
		return errors.New("a value is empty, or " + rule)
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
		return errors.New("give an amount such as 2Gi")
	}
	return a.addEvent("pressure", fields["resource"], fields["short"])
}
