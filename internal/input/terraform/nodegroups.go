package terraform

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	nodeGroupResources = []string{"aws_eks_node_group", "google_container_node_pool", "azurerm_kubernetes_cluster_node_pool", "azurerm_kubernetes_cluster"}

	moduleGroups = regexp.MustCompile(`(?m)^\s*(?:eks_managed_node_groups|self_managed_node_groups|node_pools)\s*=\s*[{\[]\s*(?:"?([\w-]+)"?\s*=\s*\{)?`)
	groupType    = regexp.MustCompile(`(?m)^[^#\n]*\b(?:instance_types?|machine_type|vm_size)\s*=\s*\[?\s*"([\w.-]+)"`)
	groupCount   = regexp.MustCompile(`(?m)^[^#\n]*\b(?:desired_size|node_count|initial_node_count)\s*=\s*(\d{1,4})\b`)
)

// unreadNodeGroup returns a warning if a block defines node groups, and otherwise nil. Their zones and sizes usually come from variables and other
// resources, so they aren't read. The warning has the line to write instead, with the first type and count that the block gives.
func unreadNodeGroup(block *hcl.Item, text string) *manifest.Fault {
	var name string
	switch groups := moduleGroups.FindStringSubmatch(text); {
	case block.Name == "resource" && len(block.Labels) == 2 && slices.Contains(nodeGroupResources, block.Labels[0]):
		name = block.Labels[1]
	case block.Name == "module" && len(block.Labels) == 1 && groups != nil:
		name = cmp.Or(groups[1], block.Labels[0])
	default:
		return nil
	}
	valueOf := func(pattern *regexp.Regexp, placeholder string) string {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return match[1]
		}
		return placeholder
	}
	line := fmt.Sprintf("nodePools: [{name: %s, instanceType: %s, count: %s}]", name, valueOf(groupType, "TYPE"), valueOf(groupCount, "COUNT"))
	message := fmt.Sprintf("The Terraform node group %s is not read. To simulate its nodes, add %s to a Scenario's `spec`.", words.Code(name), words.Code(line))
	if block.Labels[0] == "google_container_node_pool" {
		message += " GKE counts nodes in each zone, so multiply the count by the number of zones."
	}
	fault := manifest.NewFault(problem.NotRead, 0, lines.At(text, 0).Next, message)
	fault.Severity = problem.Warning
	return fault
}
