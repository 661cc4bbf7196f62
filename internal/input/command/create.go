package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/patch"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// creator describes one of the generators of kubectl create and kubectl run, which build an object from flags.
type creator struct {
	names            []string // These are the words that may follow `create`.
	apiVersion, kind string
	valued, switches string // These are the flags that it accepts besides the global ones.
	fill             func(c *creation) *Error
}

const (
	creationFlags    = " -o --output --template --field-manager"
	creationSwitches = " --dry-run --save-config --validate --allow-missing-template-keys --show-managed-fields"
)

var (
	creators = []creator{
		{[]string{"deployment", "deploy"}, "apps/v1", "Deployment", "--image --port -r --replicas", "", (*creation).deployment},
		{[]string{"cronjob", "cj"}, "batch/v1", "CronJob", "--image --schedule --restart", "", (*creation).cronJob},
		{[]string{"job"}, "batch/v1", "Job", "--image --from", "", (*creation).job},
		{[]string{"poddisruptionbudget", "pdb"}, "policy/v1", "PodDisruptionBudget", "--selector --min-available --max-unavailable", "", (*creation).budget},
	}
	podCreator = creator{nil, "v1", "Pod", "--image --port --restart -l --labels --annotations --env --image-pull-policy --overrides --override-type --pod-running-timeout",
		" --command --rm -i --stdin -t --tty -it -ti --attach --leave-stdin-open -q --quiet --privileged --expose", (*creation).pod}
)

// creation is an object that is being built from a command's arguments.
type creation struct {
	arguments
	*Kubectl
	name    string
	trailer []Word // These are the words after --, which the container runs.
}

// creatorOf returns the generator that a command uses, and the number of words that name it. It returns nil if there is none.
func creatorOf(list []Word) (*creator, int) {
	a, _ := sortArguments(list[1:], valuedFlags)
	if len(a.positional) > 0 && a.positional[0].Text == "run" {
		return &podCreator, 1
	}
	for i := range creators {
		if len(a.positional) > 1 && a.positional[0].Text == "create" && slices.Contains(creators[i].names, a.positional[1].Text) {
			return &creators[i], 2
		}
	}
	return nil, 0
}

// sort separates a command's own arguments from the words after --.
func (g *creator) sort(list []Word) (a arguments, trailer []Word, err *Error) {
	if end := slices.IndexFunc(list, func(w Word) bool { return w.Text == "--" }); end >= 0 {
		list, trailer = list[:end], list[end+1:]
	}
	if end := slices.IndexFunc(trailer, Word.redirects); end >= 0 {
		trailer = trailer[:end]
	}
	a, err = sortArguments(list[1:], strings.Fields(globalFlags+creationFlags+" "+g.valued))
	return a, trailer, cmp.Or(err, a.only(strings.Fields(globalFlags+globalSwitches+creationFlags+creationSwitches+" -h --help "+g.valued+g.switches)))
}

// parse builds the object. The verb is that many words long.
func (g *creator) parse(list []Word, verbLength int) (*Kubectl, *Error) {
	a, trailer, err := g.sort(list)
	if err != nil || a.on("-h", "--help") {
		return nil, err
	}
	a.verb, a.positional = list[0], a.positional[min(verbLength, len(a.positional)):]
	if g == &podCreator && len(a.positional) > 1 {
		a.positional, trailer = a.positional[:1], slices.Concat(a.positional[1:], trailer)
	}
	if len(a.positional) != 1 {
		return nil, errorAt(a.verb, "exactly one NAME is required, got %d. Put quotes around a value that contains spaces, and `--` before the container's command.",
			len(a.positional))
	}
	c := &creation{a, &Kubectl{Verb: Create, Manifest: tree.MapOf()}, a.positional[0].Text, trailer}
	c.Targets = []Target{{Kind: g.kind, Namespace: cmp.Or(a.text("-n", "--namespace"), "default"), Names: []string{c.name}}}
	c.DryRun = a.isDryRun()
	c.put("apiVersion", g.apiVersion)
	c.put("kind", g.kind)
	c.put("metadata.name", c.name)
	c.put("metadata.namespace", a.text("-n", "--namespace"))
	if err := g.fill(c); err != nil {
		return nil, err
	}
	return c.Kubectl, nil
}

// put sets a field of the object, unless the value is empty.
func (c *creation) put(path, value string) {
	if value != "" {
		c.Manifest = c.Manifest.Put(path, tree.Str(value))
	}
}

// containers sets the containers of the pod spec at the path. The words after -- go in the given field of the container.
func (c *creation) containers(path, field string, names func(image string) string) *Error {
	images := c.all("--image")
	switch {
	case images == nil:
		return errorAt(c.verb, `required flag(s) "image" not set. Add a flag such as %s.`, words.Code("--image=nginx"))
	case c.Targets[0].Kind != "Deployment":
		images = images[len(images)-1:]
	default:
		images = strings.Split(strings.Join(images, ","), ",")
	}
	list := tree.ListOf()
	for _, image := range images {
		list.Children = append(list.Children, tree.MapOf(tree.Str(names(image)).As("name"), tree.Str(image).As("image")))
	}
	port, err := c.number("--port", 0)
	if port > 0 {
		list.Children[0] = list.Children[0].With("ports", tree.ListOf(tree.MapOf(tree.Int(port).As("containerPort"))))
	}
	if len(c.trailer) > 0 {
		list.Children[0] = list.Children[0].With(field, listOf(c.trailer))
	}
	c.Manifest = c.Manifest.Put(path+".containers", list)
	return err
}

func listOf(command []Word) *tree.Node {
	list := tree.ListOf().Inline()
	for _, word := range command {
		list.Children = append(list.Children, tree.Str(word.Text))
	}
	return list
}

func (c *creation) ownName(string) string { return c.name }

// nameOfImage names a container as kubectl does. It drops the image's registry, tag and digest.
func nameOfImage(image string) string {
	name, _, _ := strings.Cut(strings.ReplaceAll(kube.NameIn(image), "@", ":"), ":")
	return strings.NewReplacer("_", "-", ".", "-").Replace(name)
}

func (c *creation) deployment() *Error {
	flag := "--replicas"
	if c.all("-r") != nil {
		flag = "-r"
	}
	replicas, err := c.number(flag, 1)
	c.put("metadata.labels.app", c.name)
	c.Manifest = c.Manifest.Put("spec.replicas", tree.Int(replicas))
	c.put("spec.selector.matchLabels.app", c.name)
	c.put("spec.template.metadata.labels.app", c.name)
	return cmp.Or(err, c.containers("spec.template.spec", "command", nameOfImage))
}

func (c *creation) cronJob() *Error {
	if c.text("--schedule") == "" {
		return errorAt(c.verb, `required flag(s) "schedule" not set. Add a flag such as %s.`, words.Code(`--schedule="*/5 * * * *"`))
	}
	c.put("spec.schedule", c.text("--schedule"))
	c.put("spec.jobTemplate.spec.template.spec.restartPolicy", cmp.Or(c.text("--restart"), "OnFailure"))
	return c.containers("spec.jobTemplate.spec.template.spec", "command", c.ownName)
}

func (c *creation) job() *Error {
	from, copies := c.get("--from")
	if !copies {
		c.put("spec.template.spec.restartPolicy", "Never")
		return c.containers("spec.template.spec", "command", c.ownName)
	}
	resource, name, _ := strings.Cut(from.Text, "/")
	if kindOf(resource) != "CronJob" || name == "" || c.all("--image") != nil || len(c.trailer) > 0 {
		return errorAt(from, "`--from` must name a CronJob, as in `--from=cronjob/backup`. It can't be combined with an image or a command.")
	}
	c.FromCronJob = name
	return nil
}

func (c *creation) budget() *Error {
	selector, found := c.get("--selector")
	if !found {
		return errorAt(c.verb, "a selector must be specified. Add a flag such as `--selector=app=web`.")
	}
	parsed, err := kube.ParseSelector(selector.Text)
	if err != nil {
		return selectorError(selector, err)
	}
	c.Manifest = c.Manifest.Put("spec.selector", schema.Encode(parsed))
	least, most := c.text("--min-available"), c.text("--max-unavailable")
	if (least == "") == (most == "") {
		return errorAt(c.verb, "A PDB needs exactly one of `--min-available` and `--max-unavailable`.")
	}
	path, value := "spec.minAvailable", tree.Str(least+most)
	if most != "" {
		path = "spec.maxUnavailable"
	}
	if count, err := strconv.ParseInt(value.Text, 10, 32); err == nil {
		value = tree.Int(count)
	}
	c.Manifest = c.Manifest.Put(path, value)
	return nil
}

func (c *creation) pod() *Error {
	c.putPairs("metadata.labels", strings.Split(cmp.Or(c.text("-l", "--labels"), "run="+c.name), ","))
	c.putPairs("metadata.annotations", c.all("--annotations"))
	c.put("spec.restartPolicy", cmp.Or(c.text("--restart"), "Always"))
	field := "args"
	if c.on("--command") {
		field = "command"
	}
	if err := c.containers("spec", field, c.ownName); err != nil {
		return err
	}
	overrides, found := c.get("--overrides")
	if !found {
		return nil
	}
	changes, fault := tree.ParseJSON(overrides.Text)
	if fault != nil {
		return errorAt(overrides, "`--overrides` is not valid JSON. %s", fault.Message)
	}
	c.Patch, c.PatchType = changes, cmp.Or(c.text("--override-type"), "merge")
	patched, err := patch.Apply(c.Manifest, c.Patch, c.PatchType)
	if err != nil {
		return errorAt(overrides, "`--overrides` can't be applied. %s", words.Sentence(words.Capital(err.Error())))
	}
	c.Manifest = patched
	return nil
}

// putPairs adds key=value pairs to the map at the path.
func (c *creation) putPairs(path string, pairs []string) {
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		c.Manifest = c.Manifest.Put(path+"["+key+"]", tree.Str(value))
	}
}
