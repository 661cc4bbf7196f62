package repo

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubewhen/kubewhen/internal/input/folder"
)

// walk lists the files in a folder, relative to it and with slashes. It leaves out what is hidden or excluded.
func (r *Reader) walk(root string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		full := filepath.Join(root, name)
		isLeftOut := name != "." && (folder.IsHidden(path.Base(name)) || r.excludes(full, name))
		switch {
		case err != nil:
			return &fs.PathError{Op: "read", Path: full, Err: errors.Unwrap(err)}
		case isLeftOut && entry.IsDir():
			return fs.SkipDir
		case isLeftOut:
		case entry.IsDir() && folder.IsThirdParty(entry.Name()):
			r.Skipped = append(r.Skipped, full)
			return fs.SkipDir
		case entry.IsDir():
		case entry.Type().IsRegular() || isFile(full):
			paths = append(paths, name)
		default:
			r.Skipped = append(r.Skipped, full)
		}
		return nil
	})
	return paths, err
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// excludes reports whether --exclude matches one of the ways to write a path, or a folder that it is in. A pattern with no slash matches at any depth.
func (r *Reader) excludes(names ...string) bool {
	return slices.ContainsFunc(r.Exclude, func(pattern string) bool {
		pattern = path.Clean(filepath.ToSlash(pattern))
		return slices.ContainsFunc(names, func(name string) bool {
			name = filepath.ToSlash(filepath.Clean(name))
			return doublestar.MatchUnvalidated(pattern+"/**", name) || !strings.Contains(pattern, "/") && doublestar.MatchUnvalidated(pattern, path.Base(name))
		})
	})
}

// PatchPath names a file in a diff or in SARIF. That is its path from the current folder. A file outside that folder is named from the top
// of its git repository, or from its own folder if it has none, because git apply refuses paths that lead outside.
func PatchPath(name string) string {
	relative, _ := filepath.Rel(PatchRoot(name), resolved(name)) // Both paths are absolute.
	return filepath.ToSlash(relative)
}

// PatchRoot is the folder that a file's PatchPath starts from.
func PatchRoot(name string) string {
	here, file := resolved("."), resolved(name)
	if relative, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(relative) {
		return here
	}
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return filepath.Dir(file)
}

// resolved gives the absolute path without symbolic links, which git apply doesn't follow. The file itself need not exist yet.
func resolved(name string) string {
	name, _ = filepath.Abs(name) // If the current folder is gone, reading the file has already failed.
	if real, err := filepath.EvalSymlinks(name); err == nil {
		return real
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil {
		return filepath.Join(dir, filepath.Base(name))
	}
	return name
}
