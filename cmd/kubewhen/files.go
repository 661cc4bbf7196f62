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

// read reads one file. It stops when the file exceeds a limit, so that the engine can reject an endless input.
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

// fill is like io.ReadFull, but returns the source's own error. That distinguishes a truncated gzip file from a normal end of file.
func fill(source io.Reader, part []byte) (length int, err error) {
	for n := 0; length < len(part) && err == nil; length += n {
		n, err = source.Read(part[length:])
	}
	return length, err
}

// within splits a directory's files into those with one of the extensions, gzipped or not, and the others.
// A path that is not a directory is returned as it is.
func within(root string, extensions ...string) (paths, others []string, err error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, nil, nil //nolint:nilerr // Reading the path reports the error.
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

// readAll reads the given files and directories until their total size exceeds the limit.
func (c *call) readAll() (files []manifest.File, err error) {
	for _, root := range c.paths {
		paths, others, err := within(root, ".yaml", ".yml", ".json", ".txt", ".tf", ".tfvars")
		if err != nil {
			return nil, err
		}
		if paths == nil {
			return nil, usageErrorf("The directory %s has no .yaml, .json, .txt or .tf files.", words.Code(root))
		}
		if others != nil {
			write(c.std.err, "note: Skipped files of unsupported types: %s.\n", printable(words.SomeNames(others, 5)))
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
