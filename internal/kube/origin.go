package kube

import "slices"

// Origin is the kind of input that an object was first read from. It determines how much is known about the object.
type Origin uint8

// These are the origins.
const (
	FromManifest    Origin = iota
	FromDescription        // The object comes from the output of kubectl describe.
	FromTable              // The object comes from a row of kubectl get.
)

// In YAML, the origin is saved in the uid field, which neither kubectl describe nor kubectl get shows. Users keep this YAML in stripped copies and
// links, so these values must never change.
var savedOrigins = [...]string{FromDescription: "from-describe", FromTable: "from-table"}

// Saved gives the uid under which the origin is saved.
func (o Origin) Saved() string { return savedOrigins[o] }

// OriginSavedAs is the reverse of Saved.
func OriginSavedAs(uid string) Origin { return Origin(max(0, slices.Index(savedOrigins[:], uid))) }
