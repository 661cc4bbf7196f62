package reason

// Subject is what the API server refuses to create.
type Subject uint8

// The subjects.
const (
	PodOfWorkload Subject = iota
	JobOfCronJob
	TheObject // It is an object of the input, so no controller tries again.
)

// Refusal is the API server's refusal to create a pod or a Job.
type Refusal struct {
	Subject Subject
	Name    string // of the workload
	Message string
}

// RefusedCreate is a refusal when it first happens.
type RefusedCreate struct {
	Refusal
	Retried bool // Only room in a quota is lacking, and a controller tries again when there is some.
}
