package tree

import "fmt"

// Error is a syntax error, or a limit that the input exceeds.
// The message is a whole sentence for a limit or a JSON syntax error. Otherwise it is a phrase in the style of libyaml.
type Error struct {
	At      int
	Kind    ErrorKind
	Message string
	Key     string // This is set for DuplicateKey.
}

func (e *Error) Error() string { return e.Message }

// ErrorKind distinguishes errors that need different advice.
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

// TooDeep returns the error for nesting that is deeper than MaxDepth.
func TooDeep(at int) *Error {
	return &Error{At: at, Kind: OverLimit, Message: fmt.Sprintf("This value is over the limit of %d levels of nesting. Flatten it or remove it.", MaxDepth)}
}
