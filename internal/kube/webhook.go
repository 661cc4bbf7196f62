package kube

import "slices"

// WebhookConfiguration is a mutating or a validating webhook configuration. No webhook is called. The review checks whether its backend can be lost.
type WebhookConfiguration struct {
	Header
	Webhooks []Webhook
}

// Webhook is one admission webhook.
type Webhook struct {
	Name          string
	FailurePolicy string `help:"With <Fail>, the API server rejects a request if it can't reach the webhook. Defaults to <Fail>." enum:"Fail Ignore"`
	ClientConfig  struct {
		Service *struct {
			Name, Namespace string

			_ struct{} `unread:"path port"`
		}

		_ struct{} `unread:"url caBundle"`
	}
	Rules []WebhookRule

	_ struct{} `unread:"admissionReviewVersions matchConditions matchPolicy namespaceSelector objectSelector reinvocationPolicy sideEffects timeoutSeconds"`
}

// WebhookRule says which requests a webhook intercepts.
type WebhookRule struct {
	APIGroups, Operations, Resources []string
	Scope                            string `enum:"Cluster Namespaced *"`

	_ struct{} `unread:"apiVersions"`
}

// GuardsPods reports whether pods can't be created while the webhook is unreachable.
func (w *Webhook) GuardsPods() bool {
	has := func(values []string, wanted ...string) bool {
		return slices.ContainsFunc(values, func(value string) bool { return value == "*" || slices.Contains(wanted, value) })
	}
	return w.FailurePolicy != "Ignore" && slices.ContainsFunc(w.Rules, func(r WebhookRule) bool {
		return has(r.APIGroups, "") && has(r.Operations, "CREATE") && has(r.Resources, "pods", "*/*") && r.Scope != "Cluster"
	})
}
