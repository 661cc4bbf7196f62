package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/change"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// additionsName names the file that stands in for the editor where there is none, as in the CLI.
const additionsName = "the fix"

// draft is the input's files while a remedy edits them. An object is edited in the file that defines it. The last file takes everything else,
// such as commands and the copies of a dump's objects.
type draft struct {
	read  []*manifest.File
	files []manifest.File
}

func newDraft(input *manifest.Input, editor string) *draft {
	d := &draft{read: input.Files}
	for _, file := range input.Files {
		d.files = append(d.files, *file)
	}
	if name := d.last().Name; name == "" || name != editor && name != additionsName {
		d.files = append(d.files, manifest.File{Name: additionsName, IsGenerated: true})
	}
	return d
}

func (d *draft) last() *manifest.File { return &d.files[len(d.files)-1] }

// edited returns the files, or nil if nothing has changed.
func (d *draft) edited() []manifest.File {
	files := d.files
	if len(files) > len(d.read) && d.last().Text == "" {
		files = files[:len(d.read)]
	}
	if slices.EqualFunc(files, d.read, func(file manifest.File, read *manifest.File) bool { return file.Text == read.Text }) {
		return nil
	}
	return files
}

// find returns the file in which an item is edited, and the item as that file now has it.
func (d *draft) find(item *manifest.Item) (*manifest.File, *manifest.Item) {
	at, meta := slices.Index(d.read, item.Source.File), item.Tree().Get("metadata")
	isDumped := meta.Value("uid")+meta.Value("creationTimestamp") != "" // The object itself would also be live if it was applied over a dump.
	if at < 0 || item.Source.IsDerived() || item.Source.File.Slim > 0 || isDumped {
		at = len(d.files) - 1
	}
	file := &d.files[at]
	if at >= len(d.read) || file.Text != d.read[at].Text { // An earlier change may have moved or copied the object.
		item = cmp.Or(loaderFor(item).Load(*file).Find(item.ID), item)
	}
	return file, item
}

// loaderFor gives the objects that name no namespace the same one as the item got.
func loaderFor(item *manifest.Item) *load.Loader {
	loader := load.NewLoader()
	loader.Namespace = item.Source.Namespace
	return loader
}

// rewrite replaces the file in which an item is edited with what the function returns for it.
func (d *draft) rewrite(item *manifest.Item, rewrite func(*manifest.Item, manifest.File) (string, error)) (err error) {
	if item == nil || item.Source == nil {
		return edit.ErrNotEditable
	}
	file, item := d.find(item)
	before := *file
	file.Text, err = rewrite(item, before)
	if err == nil && item.Path != "" { // Only the objects of one document can share a value through an alias.
		loader := loaderFor(item)
		for _, other := range change.Objects(loader.Load(before), loader.Load(*file)) {
			if other.Before != nil && other.ID != item.ID {
				return sharedError(other.ID)
			}
		}
	}
	return err
}

// sharedError is the ID of another object that an edit would also change.
type sharedError string

func (e sharedError) Error() string {
	return fmt.Sprintf("It would also change %s, which shares the value through a YAML alias.", words.Code(string(e)))
}

func (d *draft) change(item *manifest.Item, changes ...edit.Change) error {
	return d.rewrite(item, func(item *manifest.Item, file manifest.File) (string, error) {
		return edit.Object(item, file, changes...)
	})
}

// add adds a command or a document that belongs to none of the user's files.
func (d *draft) add(document string) {
	d.last().Text = manifest.AppendDocument(d.last().Text, strings.TrimSuffix(document, "\n")+"\n")
}

// addBeside adds a document after an item's own, or at the end of its file if it is in a List. A JSON file can't take one.
// The function is told whether the document must name its namespace.
func (d *draft) addBeside(item *manifest.Item, document func(withNamespace bool) string) {
	file, item := d.find(item)
	source := item.Source
	switch {
	case source.File.Name != file.Name || source.Form != manifest.YAML && source.Form != manifest.YAMLItem:
		d.add(document(true))
		return
	case source.Form == manifest.YAMLItem || item.Path != "" || strings.HasPrefix(source.Text[source.Document().LineStart(int(item.Tree().At)):], " "):
		file.Text = manifest.AppendDocument(file.Text, document(item.Tree().Get("metadata", "namespace") != nil || source.Namespace != ""))
		return
	}
	end := source.From + len(source.Text)
	file.Text = manifest.AppendDocument(file.Text[:end], document(item.Tree().Get("metadata", "namespace") != nil)) + file.Text[end:]
}
