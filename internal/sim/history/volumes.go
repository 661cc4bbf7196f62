package history

// Attachment records that a volume was attached to a node or detached from it.
type Attachment struct {
	At           Time
	Volume, Node int
	Detach       Detach
}

// Detach says how a volume was detached from a node.
type Detach uint8

// These are the values of Detach.
const (
	NotDetached Detach = iota
	Unmounted
	OutOfService
	Forced
)
