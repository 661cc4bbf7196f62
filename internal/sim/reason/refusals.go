package reason

// Subject is the kind of object that the API server rejects.
type Subject uint8

// These are the values of Subject.
const (
	PodOfWorkload Subject = iota
	JobOfCronJob
	ClaimOfWorkload
	TheObject // The object comes straight from the input, so no controller retries it.
)

// Refusal is the API server's rejection of a request to create a pod, a Job or a PVC.
type Refusal struct {
	Subject Subject
	Name    string // the name of the workload
	Message string
	Origins string // These sentences name the objects that gave the pod values that its manifest doesn't show.
}

// RefusedCreate reports the first occurrence of a Refusal.
type RefusedCreate struct {
	Refusal
	Retried bool // Only a full quota is in the way, so a controller retries when the quota has room.
}
