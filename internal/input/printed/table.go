package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Table reads one, from its headings or its first row.
func Table(text string) Reading {
	var columns Columns
	var rows []*field
	var headings string
	at := 0
	for line := range strings.Lines(text) {
		row := &field{at: at + len(line) - len(strings.TrimLeft(line, " \t"))}
		at += len(line)
		if columns == nil {
			isRow := false
			columns, isRow = ColumnsOf(strings.TrimSpace(line))
			if !isRow {
				headings = line
				continue
			}
		}
		cells := columns.cells(line)
		for i, cell := range cells[:min(len(cells), len(columns))] {
			if columns[i] == "NAME" { // kubectl get all puts the kind first
				cell = kube.NameIn(cell)
			}
			if columns[i] == "ZONE" && len(cells) != len(columns) {
				cell = cellAt(line, strings.Index(headings, " ZONE"))
			}
			row.under = append(row.under, &field{key: columns[i], value: cell, at: row.at})
		}
		if cells != nil {
			rows = append(rows, row)
		}
	}
	switch has := func(column string) bool { return slices.Contains(columns, column) }; {
	case rows == nil:
		return Reading{Remark: "This table has no rows."}
	case has("RESTARTS") && has("STATUS"):
		return podTable(rows, has("NODE"))
	case has("ROLES"):
		return nodeTable(rows)
	case has("SCHEDULE") && has("SUSPEND"):
		return cronJobTable(rows)
	case has("ALLOWED_DISRUPTIONS"), has("ALLOWED-DISRUPTIONS"):
		return budgetTable(rows)
	case has("REASON") && has("MESSAGE"):
		return Reading{Remark: "Of " + words.Count(len(rows), "event") + ", those about scheduling, drains, evictions and disks are explained. The others are passed over."}
	}
	return Reading{Remark: "This table says too little to simulate. Those of nodes, pods, CronJobs, budgets and events are read; for the rest, add -o yaml to the command."}
}

// Without gives a table without the rows of some objects. It is "" if no row is left. The namespace is "" where the table shows none.
func Without(table string, goes func(namespace, name string) bool) string {
	var rest strings.Builder
	var columns Columns
	isLeft := false
	for line := range strings.Lines(table) {
		isRow := true
		if columns == nil {
			columns, isRow = ColumnsOf(strings.TrimSpace(line))
		}
		cells := strings.Fields(line)
		if columns != nil && columns[0] != "NAMESPACE" {
			cells = append([]string{""}, cells...)
		}
		if !isRow || len(cells) < 2 || !goes(cells[0], kube.NameIn(cells[1])) {
			rest.WriteString(line)
			isLeft = isLeft || isRow
		}
	}
	if !isLeft {
		return ""
	}
	return rest.String()
}

// latest keeps each pod's last row, since --watch prints one for every change.
func latest(rows []*field) []*field {
	last := map[string]*field{}
	key := func(row *field) string { return row.get("NAMESPACE").text() + "/" + row.get("NAME").text() }
	for _, row := range rows {
		last[key(row)] = row
	}
	return slices.DeleteFunc(rows, func(row *field) bool { return last[key(row)] != row })
}

func podTable(rows []*field, wide bool) (r Reading) {
	var pending, ailing []string
	rows = latest(rows)
	for _, row := range rows {
		name, status, node := row.get("NAME").text(), row.get("STATUS").text(), row.get("NODE").text()
		ready, all, _ := strings.Cut(row.get("READY").text(), "/")
		phase := "Running"
		switch {
		case status == "Completed" || status == "Succeeded":
			phase = "Succeeded"
		case slices.Contains([]string{"Evicted", "Error", "Failed", "ContainerStatusUnknown"}, status) && row.get("RESTARTS").text() == "0":
			phase, ailing = "Failed", append(ailing, name+" ("+status+")")
		case status == "Pending" && node == "":
			pending = append(pending, name)
		case status != "Running" || ready != all:
			ailing = append(ailing, name+" ("+strings.Replace(status, "Running", "not ready", 1)+")")
		}
		if node == "" {
			continue
		}
		o := row.pod(row.get("NAMESPACE").text(), name, node, phase, nil)
		if shown := row.get("LABELS"); shown != nil {
			o.put("metadata.labels", labels(shown))
		}
		if status == "Terminating" {
			o.put("metadata.deletionTimestamp", row.say("1970-01-01T00:00:00Z"))
		} else if phase == "Running" && ready != all {
			o.add("status.conditions", row.strs("type", "Ready", "status", "False"))
			if status != "Running" {
				o.add("status.containerStatuses", row.strs("name", "unknown").Put("state.waiting.reason", row.say(strings.TrimPrefix(status, "Init:"))))
			}
		}
		r.Objects = append(r.Objects, o.Node)
	}
	r.Remark = "The table has " + words.Count(len(rows), "pod") + "."
	if ailing != nil {
		r.Remark += " In trouble: " + someOf(ailing) + "."
	}
	r.Warns = pending != nil
	if r.Warns {
		r.Remark += " Pending: " + someOf(pending) + ". A table does not say why; kubectl describe pod does."
	}
	if !wide {
		r.Remark += " With -o wide it would show their nodes, and they could be simulated."
	}
	return r
}

func nodeTable(rows []*field) (r Reading) {
	isControl := func(row *field) bool {
		roles := row.get("ROLES").text()
		return (strings.Contains(roles, "control-plane") || strings.Contains(roles, "master")) && !strings.Contains(roles, "worker")
	}
	hasWorkers := slices.ContainsFunc(rows, func(row *field) bool { return !isControl(row) })
	for _, row := range rows {
		status, o := row.get("STATUS").text(), header("node", text(row.get("NAME")), kube.FromTable)
		if shown := row.get("LABELS"); shown != nil {
			o.put("metadata.labels", labels(shown))
		}
		for _, role := range strings.Fields(strings.ReplaceAll(row.get("ROLES").text(), ",", " ")) {
			o.put("metadata.labels[node-role.kubernetes.io/"+role+"]", cmp.Or(o.Get("metadata", "labels", "node-role.kubernetes.io/"+role), tree.Str("")))
		}
		o.put("metadata.labels["+kube.LabelZone+"]", text(row.get("ZONE")))
		if isControl(row) && hasWorkers {
			o.add("spec.taints", row.strs("key", "node-role.kubernetes.io/control-plane", "effect", kube.NoSchedule))
		}
		if strings.Contains(status, "SchedulingDisabled") {
			o.put("spec.unschedulable", row.place(tree.Boolean(true)))
		}
		if !strings.HasPrefix(status, "Ready") {
			o.add("status.conditions", row.strs("type", "Ready", "status", "Unknown"))
		}
		if version := row.get("VERSION"); strings.HasPrefix(version.text(), "v1.") {
			o.put("status.nodeInfo.kubeletVersion", text(version))
		}
		r.Objects = append(r.Objects, row.place(o.Node))
	}
	r.Remark = "A table shows no node's size, taints or pods. Each is taken to have room for anything and only the pods in the text, the control plane to be tainted if there are workers, and NotReady to mean silent."
	return r
}

func cronJobTable(rows []*field) (r Reading) {
	for _, row := range rows {
		o := header("cronjob", text(row.get("NAME")), kube.FromTable)
		o.take(row, []mapping{{"NAMESPACE", "metadata.namespace", text}, {"SCHEDULE", "spec.schedule", text}, {"TIMEZONE", "spec.timeZone", text}, {"SUSPEND", "spec.suspend", truth}})
		if row.get("TIMEZONE") != nil {
			o.put("metadata.annotations["+ZoneShown+"]", row.say("true"))
		}
		o.put("spec.jobTemplate.spec.template.spec", row.strs("restartPolicy", "Never").With("containers", tree.ListOf(row.strs("name", "unknown", "image", "unknown"))))
		r.Objects = append(r.Objects, row.place(o.Node))
	}
	r.Remark = "A table shows no CronJob's concurrency policy, deadline or pod. Each is taken to allow overlap, and to request nothing."
	return r
}

// ZoneShown marks a CronJob that is known to have no zone if it has none here.
const ZoneShown = "kubewhen/zone-shown"

// budgetTable makes no objects, since it lacks their selectors.
func budgetTable(rows []*field) Reading {
	var blocking []string
	for _, row := range rows {
		if cmp.Or(row.get("ALLOWED_DISRUPTIONS"), row.get("ALLOWED-DISRUPTIONS")).text() == "0" {
			blocking = append(blocking, strings.TrimPrefix(row.get("NAMESPACE").text()+"/"+row.get("NAME").text(), "/"))
		}
	}
	const limit = " A table shows no selectors, so these budgets are not simulated: paste kubectl describe pdb."
	if blocking == nil {
		return Reading{Remark: "Every budget here allows a disruption, so none holds a drain up at the moment." + limit}
	}
	return Reading{Warns: true, Remark: sayBlocking(blocking...) + limit}
}

func sayBlocking(budgets ...string) string {
	return "No disruption is allowed by " + someOf(budgets) + ". A drain waits at any ready pod that such a budget selects, until it has more ready pods or is loosened."
}

func someOf(names []string) string { return words.Some(names, 6) }
