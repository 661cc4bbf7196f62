package main

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/words"
)

// read stops just past the size limit, so that the engine can refuse an endless input.
func (c *call) read(path string) (manifest.File, error) {
	source := c.std.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return manifest.File{}, err
		}
		defer func() { _ = file.Close() }()
		if source = file; strings.HasSuffix(path, ".gz") {
			if source, err = gzip.NewReader(file); err != nil {
				return manifest.File{}, fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	var text strings.Builder
	if _, err := io.Copy(&text, io.LimitReader(source, manifest.MaxBytes+1)); err != nil {
		return manifest.File{}, fmt.Errorf("%s: %w", path, err)
	} else if text.Len() > manifest.MaxBytes {
		return manifest.File{Name: path, Text: text.String()}, nil
	}
	return manifest.File{Name: path, Text: manifest.DecodeText(text.String())}, nil
}

// within lists a folder's files of those types, packed or not, and the others. Any other path stands for itself.
func within(root string, extensions ...string) (paths, others []string, err error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, nil, nil //nolint:nilerr // reading it says what is wrong
	}
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch hidden := filepath.Clean(path) != filepath.Clean(root) && strings.HasPrefix(filepath.Base(path), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case hidden, entry.IsDir():
		case slices.Contains(extensions, filepath.Ext(strings.TrimSuffix(path, ".gz"))):
			paths = append(paths, path)
		default:
			others = append(others, path)
		}
		return nil
	})
	return paths, others, err
}

// readAll reads the paths, and what their folders hold, until they pass the size limit.
func (c *call) readAll() (files []manifest.File, err error) {
	size := 0
	for _, root := range c.paths {
		paths, others, err := within(root, ".yaml", ".yml", ".json", ".txt", ".tf", ".tfvars")
		if err != nil {
			return nil, err
		}
		if paths == nil {
			return nil, errors.New(root + " has no .yaml, .json, .txt or .tf files")
		}
		if others != nil {
			write(c.std.err, "note: Passed over, for their types: %s.\n", printable(words.Some(others, 5)))
		}
		for _, path := range paths {
			file, err := c.read(path)
			if files, size = append(files, file), size+len(file.Text); err != nil || size > manifest.MaxBytes {
				return files, err
			}
		}
	}
	return files, nil
}
