package repair

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// fragment recognizes part of a spec, as documentation shows it, and offers to wrap it in an object.
func fragment(c manifest.Content, p *manifest.Reading) *manifest.Fault {
	if c.Form != manifest.YAML || len(p.Entries) == 0 || p.Entries[0].Kind != "" {
		return nil
	}
	document, _ := c.ParseData()
	root, body := document.Root, strings.TrimRight(lines.Indent(c.Text, -lines.At(c.Text, 0).Indent), "\r\n ")+"\n"
	if root.Kind == tree.List && len(root.Children) > 0 && root.Children[0].Get("operator") != nil {
		root, body = tree.MapOf(root.As("tolerations")), "tolerations:\n"+body
	}
	if root.Kind != tree.Map || len(root.Children) == 0 || root.Style == tree.Flow {
		return nil
	}
	spec, indent := root.Get("spec"), "  "
	if len(root.Children) > 1 || len(spec.Items()) == 0 {
		spec, body = root, "spec:\n"+lines.Indent(body, len(indent))
	} else {
		indent = strings.Repeat(" ", int(spec.At)-document.LineStart(int(spec.At))-lines.At(c.Text, 0).Indent)
	}
	apiVersion, kind, field := "v1", "Pod", spec.Children[0].Key
	switch {
	case spec.Get("taints") != nil:
		kind = "Node"
	case spec.Get("schedule") != nil:
		apiVersion, kind = "batch/v1", "CronJob"
		if spec.Get("jobTemplate") == nil {
			body += indent + "jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: busybox}]}}}}\n"
		}
	case schema.Of(reflect.TypeFor[kube.PodSpec]()).Field(field) == nil:
		return nil
	case spec.Get("containers") == nil:
		body += indent + "containers:\n" + indent + "- {name: app, image: nginx}\n"
	}
	whole := "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata:\n  name: example\n" + body
	message := fmt.Sprintf("This is only part of a manifest. Put %s in the `spec` of a %s.", words.Code(field), kind)
	return manifest.NewFault(problem.Fragment, 0, len(c.Text), message).MendedBy("Wrap in a "+kind, tree.Edit{To: len(c.Text), Insert: whole})
}
