package assist

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
)

// snippets lists complete sample objects, which are offered in an empty document.
func snippets() (options []Option) {
	for _, kind := range manifest.Kinds {
		if sample := kind.Sample; sample.Body != "" {
			options = append(options, Option{cmp.Or(sample.Title, kind.Name), kind.SampleText(), sample.Help})
		}
	}
	const window = `aws ssm create-maintenance-window --name patching --schedule "cron(0 2 ? * SUN *)" --duration 4 --cutoff 1 --allow-unassociated-targets`
	return append(options, Option{"Maintenance window", window + "\n", "Creates an AWS Systems Manager maintenance window."})
}
