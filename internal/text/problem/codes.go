package problem

import "strings"

// Codes lists every diagnostic's, in order, so that a statement with a misspelt one does not pass for nothing.
func Codes() []string {
	return strings.Fields(`
		assumed autoscaler-blind autoscaler-held both-day-fields clock-change-doubled clock-change-extra clock-change-lost clock-change-repeated
		close-call colon colour-codes command command-failed comment control-plane-down crontab deadline-tight deadline-zero diff disk-in-rollout
		drain-after-cutoff drain-blocked drain-forced drain-held drain-outlasts-window drain-refused duplicate-key ellipsis empty evicted-in-dump
		eviction-loop explained feature-gate fractional-bytes fragment full-disruption full-width html-escaped indent inferred init-containers
		invalid kubelet-rejected limit longer-than-interval managed-taint many-missed margin missing-priority-class more never-fires
		next-execution-differs no-autoscaler no-break-space node-pressure not-an-object not-found not-modelled not-read not-run offset-skipped
		old-cron-form old-version operator-assumed outside-run partial partial-disruption passed-over paused pending-in-dump pool-assumed
		pressure-unrelieved progress-deadline readiness-gates redefined refused rollout-stalled rollout-stuck runtime-assumed runtime-dump
		sample-cluster scheduling-gated seconds-first skipped-day smart-quotes spread-in-rollout start-before-dump startup-assumed startup-dump
		startup-probes still-counting storage-limit stripped suspended syntax tab template too-frequent tz-prefix uneven-step unknown unknown-field
		unquoted-schedule unsupported upgrade-failed upgrade-unfinished usage-assumed velero-version volume-assumed volume-zone weekday-number
		window-disabled window-overlap window-past window-short window-unused window-wraps zone-unknown`)
}
