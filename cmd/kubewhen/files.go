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

	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// read stops once the file is past a limit, so that the engine can refuse an endless input.
func (c *call) read(path string) (manifest.File, error) {
	source := c.std.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return manifest.File{}, err
		}
		defer func() { _ = file.Close() }()
		source = file
		if strings.HasSuffix(path, ".gz") {
			source, err = gzip.NewReader(file)
			if err != nil {
				return manifest.File{}, fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	stream, part := load.NewStream(path, manifest.MaxBytes-c.size), make([]byte, 1<<20)
	for {
		length, err := fill(source, part)
		if err != nil && !errors.Is(err, io.EOF) {
			return manifest.File{}, fmt.Errorf("%s: %w", path, err)
		}
		if !stream.Write(string(part[:length])) || err != nil {
			return stream.File(), nil
		}
	}
}

// fill is io.ReadFull, but that a source which ends too soon, as a gzip file that was cut does, keeps its own error.
func fill(source io.Reader, part []byte) (length int, err error) {
	for n := 0; length < len(part) && err == nil; length += n {
		n, err = source.Read(part[length:])
	}
	return length, err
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
			files, c.size = append(files, file), c.size+len(file.Text)-file.Slim
			if err != nil || c.size > manifest.MaxBytes || file.OverLimit != "" {
				return files, err
			}
		}
	}
	return files, nil
}
