package manifest

import "github.com/kubewhen/kubewhen/internal/input/command"

type form uint8

const (
	yamlText form = iota
	yamlItem      // one entry of a list, with its dash
	jsonText
	commandLine
	expression
	hclText // one block or argument of Terraform's
	echoed  // a command that pipes a manifest into kubectl
	description
	table
	diff
	commentedZone // a crontab's CRON_TZ with a comment after it
	chatter       // prose and output, which may hold a cluster's messages
)

// content is all that parsing depends on, so it is the cache's key.
type content struct {
	text string // as long as the range that it stands for
	form form
	context
}

// isData reports whether it is YAML or JSON.
func (c content) isData() bool { return c.form <= jsonText }

func (c content) isPrinted() bool { return c.form == description || c.form == table }

// isDerived reports whether its objects can be read, but not changed where they stand.
func (c content) isDerived() bool { return c.isPrinted() || c.form == echoed }

// context is what an object inherits from a typed list or from kubectl apply -n, and a schedule from CRON_TZ.
type context struct{ apiVersion, kind, namespace, zone string }

type piece struct {
	content
	from int
	position
	// For a command: the joints of the other programs' commands before it, and then its own.
	joints     []command.Joint
	background bool
}
