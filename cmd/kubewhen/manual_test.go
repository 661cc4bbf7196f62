package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const repositoryRoot = "../.."

var (
	openingFence = regexp.MustCompile("^(```+)(.*)")
	fileTitle    = regexp.MustCompile(`title="([^"]+)"`)
	inlineCode   = regexp.MustCompile("`[^`\n]*`")
	linkTarget   = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingText  = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
)

// fencedBlock is a Markdown code block. Its info is the text after the opening fence.
type fencedBlock struct{ info, text string }

// manualPages returns the paths of the manual's pages, relative to the repository.
func manualPages(t *testing.T) []string {
	paths, err := filepath.Glob(filepath.Join(repositoryRoot, "docs", "*.md"))
	require.NoError(t, err)
	pages := []string{"README.md", "CONTRIBUTING.md", "CHANGELOG.md"}
	for _, path := range paths {
		pages = append(pages, "docs/"+filepath.Base(path))
	}
	return pages
}

// readPage splits a Markdown file into its code blocks and the prose around them.
func readPage(t *testing.T, page string) (prose string, blocks []fencedBlock) {
	content, err := os.ReadFile(filepath.Join(repositoryRoot, page))
	require.NoError(t, err)
	fence := ""
	for line := range strings.Lines(string(content)) {
		switch opening := openingFence.FindStringSubmatch(strings.TrimSpace(line)); {
		case fence != "" && strings.TrimSpace(line) == fence:
			fence = ""
		case fence != "":
			blocks[len(blocks)-1].text += line
		case opening != nil:
			fence, blocks = opening[1], append(blocks, fencedBlock{info: opening[2]})
		default:
			prose += line
		}
	}
	require.Empty(t, fence, "%s has a code block that is never closed", page)
	return prose, blocks
}

// Each page runs from top to bottom in its own empty directory.
// A block marked title="NAME" is written to that file, or added to its end if the block is also marked append.
// In a console block, each line that begins with "$ " is run, and must print the lines that follow it.
func TestTheManualsExamplesAreTrue(t *testing.T) {
	mustHaveCommands := []string{"docs/tutorial.md", "docs/guide-explore.md", "docs/guide-embed.md", "docs/guide-teach.md", "docs/guide-check.md"}
	pages := manualPages(t)
	require.Subset(t, pages, mustHaveCommands)
	for _, page := range pages {
		t.Run(page, func(t *testing.T) {
			_, blocks := readPage(t, page)
			t.Chdir(t.TempDir())
			files, shell := map[string]string{}, &manualShell{t: t}
			for _, block := range blocks {
				if title := fileTitle.FindStringSubmatch(block.info); title != nil {
					name := title[1]
					if !slices.Contains(strings.Fields(block.info), "append") {
						files[name] = ""
					}
					files[name] += block.text
					require.NoError(t, os.WriteFile(name, []byte(files[name]), 0o600))
				} else if strings.HasPrefix(block.info, "console") {
					shell.check(block.text)
				}
			}
			if slices.Contains(mustHaveCommands, page) {
				assert.Positive(t, shell.commands, "the page must show a kubewhen command in a console block")
			}
		})
	}
}

// manualShell runs the commands that console blocks may use: kubewhen with an optional "> FILE", "cat FILE" and "echo $?".
type manualShell struct {
	t        *testing.T
	commands int // This counts the kubewhen commands that have run.
	exitCode int
}

// check runs a console block. A command may fail only if the block goes on to show its exit code.
func (s *manualShell) check(transcript string) {
	require.True(s.t, strings.HasPrefix(transcript, "$ "), "a console block must begin with a command:\n%s", transcript)
	for step := range strings.SplitSeq(strings.TrimSuffix(transcript[len("$ "):], "\n"), "\n$ ") {
		command, shown, _ := strings.Cut(step+"\n", "\n")
		if command != "echo $?" {
			require.Zero(s.t, s.exitCode, "the command before %q failed", command)
		}
		printed := s.run(command)
		assert.True(s.t, showsOutput(shown, printed), "$ %s\nThe manual shows:\n%s\nThe command prints:\n%s", command, shown, printed)
	}
	require.Zero(s.t, s.exitCode, "the last command failed:\n%s", transcript)
}

// run returns what a terminal would show, which includes standard error.
func (s *manualShell) run(command string) string {
	if command == "echo $?" {
		code := s.exitCode
		s.exitCode = exitOK
		return strconv.Itoa(code) + "\n"
	}
	if name, isCat := strings.CutPrefix(command, "cat "); isCat {
		content, err := os.ReadFile(name)
		require.NoError(s.t, err)
		return string(content)
	}
	args, known := strings.CutPrefix(command, "kubewhen ")
	require.True(s.t, known, "this test can't run %q, so put it in an sh block", command)
	var terminal bytes.Buffer
	out := &terminal
	args, file, redirected := strings.Cut(args, " > ")
	if redirected {
		out = &bytes.Buffer{}
	}
	s.commands++
	s.exitCode = dispatch(strings.Fields(args), streams{strings.NewReader(""), out, &terminal})
	if redirected {
		require.NoError(s.t, os.WriteFile(file, out.Bytes(), 0o600))
	}
	return terminal.String()
}

// showsOutput reports whether the manual's lines match what was printed, ignoring trailing spaces.
// A line of "..." stands for any number of lines. Within a line, "..." stands for any part of that line.
func showsOutput(shown, printed string) bool {
	pattern := `\A`
	for line := range strings.Lines(shown) {
		if line = strings.TrimRight(line, " \n"); line == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`) + ` *\n`
		}
	}
	return regexp.MustCompile(pattern + `\z`).MatchString(printed)
}

func TestShowsOutput(t *testing.T) {
	const printed = "one\ntwo (2) words  \nthree\n"
	for shown, matches := range map[string]bool{
		"one\ntwo (2) words\nthree\n": true,
		"...\nthree\n...\n":           true,
		"one\ntwo ... words\n...\n":   true,
		"":                            false,
		"one\n":                       false,
		"one\nthree\n":                false,
		"...\ntwo\n...\n":             false,
		"one...three\n":               false,
		"...\nthree\n...\none\n":      false,
	} {
		assert.Equal(t, matches, showsOutput(shown, printed), "%q", shown)
	}
}

func TestTheManualsLinksResolve(t *testing.T) {
	for _, page := range manualPages(t) {
		prose, _ := readPage(t, page)
		for _, link := range linkTarget.FindAllStringSubmatch(inlineCode.ReplaceAllString(prose, ""), -1) {
			if strings.Contains(link[1], ":") {
				continue // The link is an absolute URL.
			}
			path, anchor, hasAnchor := strings.Cut(link[1], "#")
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			_, err := os.Stat(filepath.Join(repositoryRoot, target))
			if assert.NoError(t, err, "%s links to %s", page, link[1]) && hasAnchor {
				assert.Contains(t, anchorsOf(t, target), anchor, "%s links to %s", page, link[1])
			}
		}
	}
}

// anchorsOf returns the anchors that GitHub gives to a page's headings.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	prose, _ := readPage(t, page)
	for _, heading := range headingText.FindAllStringSubmatch(prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}
