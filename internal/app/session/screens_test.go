package session_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/app/session"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/static"
)

var update = flag.Bool("update", false, "rewrite the goldens")

// The archives in testdata exercise the page as a user would, without a browser.
// After a deliberate change, run go test ./internal/app/session -update and read the difference.
//
// Each section of an archive is named for a step. It contains the lines of text that the step shows for the first time,
// and a digest of the markup, which also covers the charts and the controls. The steps are:
//
//	input.yaml                     type the text of this section
//	example NAME                   open a bundled example
//	lesson ID                      open a bundled lesson
//	view KEY VALUE                 change the view as the shell does, such as by moving the playhead
//	unfold                         expand each collapsed section
//	ACTION [ARGUMENT] [:= VALUE]   use the first control that has this action and whose argument starts with ARGUMENT
func TestScreensMatchTheirGoldens(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			r, seen := open(t, ""), map[string]bool{}
			for i, step := range archive.Files {
				if step.Name == "input.yaml" {
					r.write(string(step.Data))
					r.assertNoBackticks(step.Name)
					continue
				}
				var actual strings.Builder
				for _, line := range slices.Concat(r.take(step.Name), r.lines()) {
					if !seen[line] {
						seen[line] = true
						fmt.Fprintln(&actual, line)
					}
				}
				r.assertNoBackticks(step.Name)
				page, err := json.Marshal(r.page)
				require.NoError(t, err)
				fmt.Fprintf(&actual, "[markup %.6x]\n", sha256.Sum256(page))
				if *update {
					archive.Files[i].Data = []byte(actual.String())
				} else {
					assert.Equal(t, string(step.Data), actual.String(), step.Name)
				}
			}
			if *update {
				require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			}
		})
	}
}

func TestNoExampleShowsABacktick(t *testing.T) {
	paths := static.Paths("examples")
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			r := open(t, static.Text(path))
			r.assertNoBackticksInAnyTab("at the start")
			r.take(fmt.Sprintf("view cursor %.0f", r.page.Clock.End))
			r.assertNoBackticksInAnyTab("at the end")
		})
	}
}

func TestNoLessonShowsABacktick(t *testing.T) {
	paths := static.Paths("lessons")
	require.NotEmpty(t, paths)
	for _, path := range paths {
		_, id, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".md"), "-")
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			r := open(t, "")
			r.take("lesson " + id)
			r.assertNoBackticks("before the prediction")
			r.take("view guess 0")
			r.take("view hints 99")
			r.assertNoBackticksInAnyTab("with every hint")
			r.write(r.call(session.Request{Method: "lesson", Name: id}, nil).Lesson.Solution)
			require.Contains(t, r.html(), `id="debrief"`)
			r.assertNoBackticksInAnyTab("solved")
		})
	}
}

// assertNoBackticks checks the page's text, tooltips and accessible names. A backtick there is markup that should have become code type.
// It doesn't check the editor, which shows the user's own text. Don't use it on input whose backticks the page would quote.
func (r *reader) assertNoBackticks(screen string) {
	r.t.Helper()
	markup := r.html()
	texts := tag.Split(markup, -1)
	for _, attribute := range readableAttribute.FindAllStringSubmatch(markup, -1) {
		texts = append(texts, attribute[1])
	}
	assert.Empty(r.t, slices.DeleteFunc(texts, func(text string) bool { return !strings.Contains(html.UnescapeString(text), "`") }), screen)
}

// assertNoBackticksInAnyTab checks the current screen, and then each tab with its sections expanded.
func (r *reader) assertNoBackticksInAnyTab(screen string) {
	r.t.Helper()
	r.assertNoBackticks(screen)
	tabs := slices.DeleteFunc(control.FindAllStringSubmatch(r.html(), -1), func(c []string) bool { return c[1] != "tab" })
	require.NotEmpty(r.t, tabs, screen)
	for _, tab := range tabs {
		r.act("tab", tab[2], "")
		r.take("unfold")
		r.assertNoBackticks(screen + ", in the tab " + tab[2])
	}
}

// take carries out a step, and lists what it does outside the page's regions.
func (r *reader) take(step string) (effects []string) {
	step, value, _ := strings.Cut(step, " := ")
	verb, argument, _ := strings.Cut(step, " ")
	switch verb {
	case "example":
		r.view = map[nav.Key]string{"app": "1"}
		r.write(r.call(session.Request{Method: "example", Name: argument}, nil).Text)
	case "lesson":
		r.view["lesson"] = argument
		r.write(r.call(session.Request{Method: "lesson", Name: argument}, nil).Lesson.Start)
	case "view":
		key, wanted, _ := strings.Cut(argument, " ")
		r.view[nav.Key(key)] = wanted
		r.settle()
	case "unfold":
		for _, fold := range closedFold.FindAllStringSubmatch(r.html(), -1) {
			r.act("toggle", html.UnescapeString(fold[1]), "")
		}
	default:
		return r.use(verb, argument, value)
	}
	return nil
}

func (r *reader) use(action, prefix, value string) (effects []string) {
	controls := control.FindAllStringSubmatch(r.html(), -1)
	at := slices.IndexFunc(controls, func(c []string) bool { return c[1] == action && strings.HasPrefix(html.UnescapeString(c[2]), prefix) })
	if at < 0 {
		r.t.Fatalf("The page does not offer %s %s. It has these controls: %q", action, prefix, control.FindAllString(r.html(), -1))
	}
	before := strings.Split(r.text, "\n")
	effect := r.act(action, html.UnescapeString(controls[at][2]), value)
	for line := range strings.SplitSeq(r.text, "\n") {
		if !slices.Contains(before, line) {
			effects = append(effects, "[writes] "+line)
		}
	}
	if effect.Message != nil {
		effects = append(effects, "[says] "+marked(effect.Message))
	}
	if effect.Select != nil && effect.Select.From < effect.Select.To {
		selected := utf16.Encode([]rune(r.text))[effect.Select.From:effect.Select.To]
		effects = append(effects, "[selects] "+strconv.Quote(string(utf16.Decode(selected))))
	}
	return effects
}

var (
	readableAttribute = regexp.MustCompile(` (?:title|aria-label|placeholder)="([^"]*)"`)

	closedFold = regexp.MustCompile(`<details[^>]* data-arg="([^"]*)">`)
	unread     = regexp.MustCompile(`(?s)<(svg|select)\b.*?</(svg|select)>`)
	blockTag   = regexp.MustCompile(`</?(p|div|li|tr|h\d|summary|section|dt|pre|form|caption)\b[^>]*>`)
	partTag    = regexp.MustCompile(`</?(td|th|dd|button|span|label|small)\b[^>]*>`)
)

// lines gives the editor's hints, and then the text of the page without its pictures and menus.
func (r *reader) lines() (all []string) {
	for _, hint := range r.page.Hints {
		all = append(all, "[hint] "+marked(hint.Message))
	}
	text := partTag.ReplaceAllString(blockTag.ReplaceAllString(unread.ReplaceAllString(r.html(), " "), "\n"), " ")
	for line := range strings.Lines(html.UnescapeString(tag.ReplaceAllString(text, ""))) {
		if words := strings.Fields(line); len(words) > 0 {
			all = append(all, strings.Join(words, " "))
		}
	}
	return all
}
