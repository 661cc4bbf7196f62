package history

// Attachment is a disk's coming to a node, or leaving it.
type Attachment struct {
	At           Time
	Volume, Node int
	Detach       Detach
}

// Detach is how a node comes to let go of a disk.
type Detach uint8

// The ways.
const (
	NotDetached Detach = iota
	Unmounted
	OutOfService
	Forced
)
