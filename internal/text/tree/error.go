package tree

import "strconv"

// Error is a fault in the text itself.
type Error struct {
	At      int
	Kind    ErrorKind
	Message string
	Key     string // the key, for DuplicateKey
}

func (e *Error) Error() string { return e.Message }

// ErrorKind tells apart the errors that call for different advice.
type ErrorKind uint8

// The kinds.
const (
	Malformed ErrorKind = iota
	OverLimit
	DuplicateKey
	MissingColon
	MisplacedColon
	MissingComma
	MissingValue
	UnclosedQuote
	UnknownAnchor
	ReservedCharacter
	ControlCharacter
)

func tooDeep(at int) *Error {
	return &Error{At: at, Message: "more than " + strconv.Itoa(MaxDepth) + " levels of nesting, which is the limit", Kind: OverLimit}
}
