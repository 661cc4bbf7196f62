package kube

import "slices"

// Origin is the kind of text that an object was first read from. It says how much is known of the object.
type Origin uint8

// The origins.
const (
	FromManifest    Origin = iota
	FromDescription        // what kubectl describe prints
	FromTable              // a row of what kubectl get prints
)

// In YAML an origin is saved in the place of the uid, which neither a description nor a table shows.
// Users keep such YAML in stripped copies and links, so these spellings never change.
var savedOrigins = [...]string{FromDescription: "from-describe", FromTable: "from-table"}

// Saved gives the uid under which the origin is saved.
func (o Origin) Saved() string { return savedOrigins[o] }

// OriginSavedAs is the reverse of Saved.
func OriginSavedAs(uid string) Origin { return Origin(max(0, slices.Index(savedOrigins[:], uid))) }
