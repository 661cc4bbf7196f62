package terraform

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	nodeGroupResources = []string{"aws_eks_node_group", "google_container_node_pool", "azurerm_kubernetes_cluster_node_pool"}

	moduleGroups = regexp.MustCompile(`(?m)^\s*(?:(?:eks|self)_managed_node_groups\s*=\s*\{|node_pools\s*=\s*\[)`)
	defaultPool  = regexp.MustCompile(`(?m)^\s*default_node_pool\s*\{`)
	keyBefore    = regexp.MustCompile(`([\w-]+)"?\s*[=:]\s*$`)

	groupName  = argument("node_group_name|name", `"([\w-]+)"`)
	groupType  = argument("instance_types?|machine_type|vm_size", `\[?\s*"([\w.-]+)"`)
	groupCount = argument("desired_size|node_count|initial_node_count", `(\d{1,4})\b`)
	groupZones = argument("node_locations|zones", `(\[\s*"[\w-]+"(?:\s*,\s*"[\w-]+")*),?\s*\]`)
	groupSpot  = argument("spot|capacity_type|priority", `(true|"SPOT"|"Spot")`)
)

// argument matches one of the named arguments with a plain value, outside comments.
func argument(names, value string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[^#\n]*?\b(?:` + names + `)\s*=\s*` + value)
}

func valueOf(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// unreadNodeGroups returns a warning if a block defines node groups, and otherwise nil. Their zones and sizes usually come from variables and other
// resources, so they aren't read. The warning has the line to write instead, with whatever plain values the block gives.
func unreadNodeGroups(block *hcl.Item, text string) *manifest.Fault {
	var names, pools []string
	add := func(name, body string) {
		names, pools = append(names, name), append(pools, poolLine(name, body, strings.Contains(body, "node_locations")))
	}
	switch inModule, inCluster := moduleGroups.FindStringIndex(text), defaultPool.FindStringIndex(text); {
	case block.Name == "resource" && len(block.Labels) == 2 && slices.Contains(nodeGroupResources, block.Labels[0]):
		add(cmp.Or(valueOf(groupName, text), block.Labels[1]), text)
	case block.Name == "resource" && inCluster != nil:
		add(cmp.Or(valueOf(groupName, text[inCluster[1]:]), "default"), text[inCluster[1]:])
	case block.Name == "module" && inModule != nil:
		for key, body := range objectsIn(text[inModule[1]:]) {
			add(cmp.Or(key, valueOf(groupName, body), "NAME"), body)
		}
	}
	if names == nil {
		return nil
	}
	fault := manifest.NewFault(problem.NotRead, 0, lines.At(text, 0).Next, fmt.Sprintf(
		words.Pick(len(names), "The Terraform node group %s is not read. To simulate its nodes,", "The Terraform node groups %s are not read. To simulate their nodes,")+
			" add %s to a Scenario's `spec`.", words.And(words.Codes(names)), words.Code("nodePools: ["+strings.Join(pools, ", ")+"]")))
	fault.Severity = problem.Warning
	return fault
}

// objectsIn yields the first few objects of a map or a list whose opening bracket has been read. In a list, each key is "".
func objectsIn(text string) iter.Seq2[string, string] {
	const most = 20
	return func(yield func(key, body string) bool) {
		depth, after, from, count := 0, 0, 0, 0
		for at := 0; at < len(text) && depth >= 0 && count < most; at++ {
			switch text[at] {
			case '{', '[':
				if depth == 0 {
					from = at
				}
				depth++
			case '}', ']':
				depth--
				if depth == 0 && !yield(valueOf(keyBefore, text[after:from]), text[from:at]) {
					return
				} else if depth == 0 {
					after, count = at, count+1
				}
			}
		}
	}
}

// poolLine writes a group as one of a Scenario's pools. GKE counts the nodes in each zone.
func poolLine(name, body string, isPerZone bool) string {
	count, zones, more := valueOf(groupCount, body), valueOf(groupZones, body), ""
	if each, err := strconv.Atoi(count); err == nil && isPerZone && zones != "" {
		count = strconv.Itoa(each * (strings.Count(zones, ",") + 1))
	}
	if zones != "" {
		more = ", zones: " + strings.Join(strings.Fields(zones), " ") + "]"
	}
	if valueOf(groupSpot, body) != "" {
		more += ", spot: true"
	}
	return fmt.Sprintf("{name: %s, instanceType: %s, count: %s%s}", name, cmp.Or(valueOf(groupType, body), "TYPE"), cmp.Or(count, "COUNT"), more)
}
