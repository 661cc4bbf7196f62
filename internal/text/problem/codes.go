package problem

import "slices"

// Code is the kind of a diagnostic. Reports and expect statements refer to a code by name, so the names must never change.
type Code uint8

// The codes are sorted by name. The zero value means that there is no code.
const (
	NoCode Code = iota
	ActivePeriod
	AdmissionDefault
	Assumed
	AutoscalerBlind
	AutoscalerHeld
	BothDayFields
	Callout
	ClockChangeDoubled
	ClockChangeExtra
	ClockChangeLost
	ClockChangeRepeated
	CloseCall
	Colon
	ColorCodes
	Command
	CommandFailed
	Comment
	ControlPlaneDown
	ControlPlaneFlag
	Crontab
	DeadlineTight
	DeadlineZero
	DescribedNodes
	Diff
	DiskInRollout
	DrainAfterCutoff
	DrainBlocked
	DrainForced
	DrainHeld
	DrainOutlastsWindow
	DrainRefused
	DumpTime
	DuplicateKey
	Ellipsis
	Empty
	EvictedInDump
	EvictionLoop
	Explained
	FeatureGate
	FractionalBytes
	Fragment
	FullDisruption
	FullWidth
	GraceAssumed
	HTMLEscaped
	Indent
	InertRule
	Inferred
	InitContainers
	Invalid
	KubeletRejected
	Limit
	LongerThanInterval
	ManagedTaint
	ManyMissed
	Margin
	MissingPriorityClass
	More
	NeverFires
	NextExecutionDiffers
	NoAutoscaler
	NoBreakSpace
	NodePressure
	NotAnObject
	NotBuilt
	NotFound
	NotListed
	NotModeled
	NotRead
	NotRun
	NowFits
	OffsetSkipped
	OldCronForm
	OldVersion
	OperatorAssumed
	OutsideRun
	Partial
	PartialDisruption
	PassedOver
	Paused
	PDBAllowsNone
	PendingInDump
	PoolAssumed
	PressureUnrelieved
	ProgressDeadline
	QuorumAssumed
	ReadinessGates
	Redefined
	Refused
	RolloutStalled
	RolloutStuck
	RuntimeAssumed
	RuntimeDump
	SampleCluster
	SamplePod
	SchedulingGated
	SecondsFirst
	SelectorUnknown
	SkippedDay
	SmartQuotes
	SpreadInRollout
	StartBeforeDump
	StartupAssumed
	StartupDump
	StartupProbes
	StillCounting
	StorageLimit
	Stripped
	Suspended
	Syntax
	Tab
	Template
	TolerationExpires
	TooFrequent
	TZPrefix
	UnevenStep
	Unknown
	UnknownField
	UnquotedSchedule
	Unsupported
	UnusedAcceptance
	UpgradeFailed
	UpgradeMayFail
	UpgradeUnfinished
	UsageAssumed
	VeleroVersion
	VolumeAssumed
	VolumeZone
	WeekdayNumber
	WindowDisabled
	WindowOverlap
	WindowPast
	WindowShort
	WindowUnused
	WindowWraps
	ZoneUnknown
	codeCount
)

var names = [codeCount]string{
	ActivePeriod:         "active-period",
	AdmissionDefault:     "admission-default",
	Assumed:              "assumed",
	AutoscalerBlind:      "autoscaler-blind",
	AutoscalerHeld:       "autoscaler-held",
	BothDayFields:        "both-day-fields",
	Callout:              "callout",
	ClockChangeDoubled:   "clock-change-doubled",
	ClockChangeExtra:     "clock-change-extra",
	ClockChangeLost:      "clock-change-lost",
	ClockChangeRepeated:  "clock-change-repeated",
	CloseCall:            "close-call",
	Colon:                "colon",
	ColorCodes:           "colour-codes",
	Command:              "command",
	CommandFailed:        "command-failed",
	Comment:              "comment",
	ControlPlaneDown:     "control-plane-down",
	ControlPlaneFlag:     "control-plane-flag",
	Crontab:              "crontab",
	DeadlineTight:        "deadline-tight",
	DeadlineZero:         "deadline-zero",
	DescribedNodes:       "described-nodes",
	Diff:                 "diff",
	DiskInRollout:        "disk-in-rollout",
	DrainAfterCutoff:     "drain-after-cutoff",
	DrainBlocked:         "drain-blocked",
	DrainForced:          "drain-forced",
	DrainHeld:            "drain-held",
	DrainOutlastsWindow:  "drain-outlasts-window",
	DrainRefused:         "drain-refused",
	DumpTime:             "dump-time",
	DuplicateKey:         "duplicate-key",
	Ellipsis:             "ellipsis",
	Empty:                "empty",
	EvictedInDump:        "evicted-in-dump",
	EvictionLoop:         "eviction-loop",
	Explained:            "explained",
	FeatureGate:          "feature-gate",
	FractionalBytes:      "fractional-bytes",
	Fragment:             "fragment",
	FullDisruption:       "full-disruption",
	FullWidth:            "full-width",
	GraceAssumed:         "grace-assumed",
	HTMLEscaped:          "html-escaped",
	Indent:               "indent",
	InertRule:            "inert-rule",
	Inferred:             "inferred",
	InitContainers:       "init-containers",
	Invalid:              "invalid",
	KubeletRejected:      "kubelet-rejected",
	Limit:                "limit",
	LongerThanInterval:   "longer-than-interval",
	ManagedTaint:         "managed-taint",
	ManyMissed:           "many-missed",
	Margin:               "margin",
	MissingPriorityClass: "missing-priority-class",
	More:                 "more",
	NeverFires:           "never-fires",
	NextExecutionDiffers: "next-execution-differs",
	NoAutoscaler:         "no-autoscaler",
	NoBreakSpace:         "no-break-space",
	NodePressure:         "node-pressure",
	NotAnObject:          "not-an-object",
	NotFound:             "not-found",
	NotListed:            "not-listed",
	NotBuilt:             "not-built",
	NotModeled:           "not-modelled",
	NotRead:              "not-read",
	NotRun:               "not-run",
	NowFits:              "now-fits",
	OffsetSkipped:        "offset-skipped",
	OldCronForm:          "old-cron-form",
	OldVersion:           "old-version",
	OperatorAssumed:      "operator-assumed",
	OutsideRun:           "outside-run",
	Partial:              "partial",
	PartialDisruption:    "partial-disruption",
	PassedOver:           "passed-over",
	Paused:               "paused",
	PDBAllowsNone:        "pdb-allows-none",
	PendingInDump:        "pending-in-dump",
	PoolAssumed:          "pool-assumed",
	PressureUnrelieved:   "pressure-unrelieved",
	ProgressDeadline:     "progress-deadline",
	QuorumAssumed:        "quorum-assumed",
	ReadinessGates:       "readiness-gates",
	Redefined:            "redefined",
	Refused:              "refused",
	RolloutStalled:       "rollout-stalled",
	RolloutStuck:         "rollout-stuck",
	RuntimeAssumed:       "runtime-assumed",
	RuntimeDump:          "runtime-dump",
	SampleCluster:        "sample-cluster",
	SamplePod:            "sample-pod",
	SchedulingGated:      "scheduling-gated",
	SecondsFirst:         "seconds-first",
	SelectorUnknown:      "selector-unknown",
	SkippedDay:           "skipped-day",
	SmartQuotes:          "smart-quotes",
	SpreadInRollout:      "spread-in-rollout",
	StartBeforeDump:      "start-before-dump",
	StartupAssumed:       "startup-assumed",
	StartupDump:          "startup-dump",
	StartupProbes:        "startup-probes",
	StillCounting:        "still-counting",
	StorageLimit:         "storage-limit",
	Stripped:             "stripped",
	Suspended:            "suspended",
	Syntax:               "syntax",
	Tab:                  "tab",
	Template:             "template",
	TolerationExpires:    "toleration-expires",
	TooFrequent:          "too-frequent",
	TZPrefix:             "tz-prefix",
	UnevenStep:           "uneven-step",
	Unknown:              "unknown",
	UnknownField:         "unknown-field",
	UnquotedSchedule:     "unquoted-schedule",
	Unsupported:          "unsupported",
	UnusedAcceptance:     "unused-acceptance",
	UpgradeFailed:        "upgrade-failed",
	UpgradeMayFail:       "upgrade-may-fail",
	UpgradeUnfinished:    "upgrade-unfinished",
	UsageAssumed:         "usage-assumed",
	VeleroVersion:        "velero-version",
	VolumeAssumed:        "volume-assumed",
	VolumeZone:           "volume-zone",
	WeekdayNumber:        "weekday-number",
	WindowDisabled:       "window-disabled",
	WindowOverlap:        "window-overlap",
	WindowPast:           "window-past",
	WindowShort:          "window-short",
	WindowUnused:         "window-unused",
	WindowWraps:          "window-wraps",
	ZoneUnknown:          "zone-unknown",
}

// String gives the code's name.
func (c Code) String() string { return names[c] }

// IsClockChange reports whether the code is about a run that a DST change skips or adds.
func (c Code) IsClockChange() bool {
	return c == ClockChangeDoubled || c == ClockChangeExtra || c == ClockChangeLost || c == ClockChangeRepeated
}

// Names gives the name of each code. The list is never nil, so that its JSON is never null.
func Names(codes ...Code) []string {
	list := make([]string, len(codes))
	for i, code := range codes {
		list[i] = code.String()
	}
	return list
}

// AllNames lists the name of every code, so that a statement with a misspelled code can be rejected.
func AllNames() []string { return slices.Clone(names[NoCode+1:]) }
