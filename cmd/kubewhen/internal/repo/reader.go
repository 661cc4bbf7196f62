// Package repo reads files and folders as they are checked in. It builds kustomizations and renders Helm charts.
package repo

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/input/folder"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
)

// Reader reads the paths that a command was given.
type Reader struct {
	Loader  *load.Loader
	Stdin   io.Reader
	Exclude []string
	Helm    Helm
	// IsLesson is set if the lessons in folders are to be read too.
	IsLesson func(text string) bool
	// Command is how the user runs the command, such as "kubewhen review". Advice quotes it.
	Command string
	// Note tells the user something, and Progress says what is taking time.
	Note, Progress func(string)

	// Skipped lists the paths in folders that are not input.
	Skipped []string
	// Size counts the bytes that have been read toward the limit.
	Size int

	builds []*build
}

// Unit is files that belong together, such as all the objects of one kustomization.
type Unit []manifest.File

// Read reads a file, a folder, or standard input if the path is "-".
func (r *Reader) Read(path string) ([]Unit, error) {
	switch info, err := os.Stat(path); {
	case path != "-" && r.excludes(path, filepath.Base(path)):
		return nil, nil
	case path != "-" && err == nil && info.IsDir():
		return r.readFolder(path)
	case err == nil && (folder.IsKustomization(filepath.ToSlash(path)) || filepath.Base(path) == folder.ChartName):
		return r.readFolder(filepath.Dir(path))
	}
	file, err := r.File(path)
	return []Unit{{r.keep(file)}}, err
}

// IsFull reports whether the input has exceeded the size limit, so that reading more is pointless.
func (r *Reader) IsFull() bool { return r.Size > manifest.MaxBytes }

// keep counts a file toward the size limit.
func (r *Reader) keep(file manifest.File) manifest.File {
	r.Size += len(file.Text) - file.Slim
	if file.OverLimit != "" {
		r.Size = manifest.MaxBytes + 1
	}
	return file
}

// File reads one file as it is. It stops when the file exceeds a limit, so that the engine can reject an endless input.
func (r *Reader) File(path string) (manifest.File, error) {
	source, isGzipped := r.Stdin, strings.HasSuffix(path, ".gz")
	isGenerated := path == "-" || isGzipped
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return manifest.File{}, err
		}
		defer func() { _ = opened.Close() }()
		info, err := opened.Stat()
		source, isGenerated = opened, isGenerated || err != nil || !info.Mode().IsRegular() // A shell's <(...) is a pipe.
		if isGzipped {
			source, err = gzip.NewReader(opened)
		}
		if err != nil {
			return manifest.File{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	file, err := Stream(path, source, manifest.MaxBytes-r.Size)
	file.IsGenerated, file.Path = isGenerated, PatchPath(path)
	return file, err
}

// Stream reads a source to its end, or until it exceeds a limit. If it has more than room bytes, the fields that the engine ignores are pruned.
func Stream(name string, source io.Reader, room int) (manifest.File, error) {
	stream, part := load.NewStream(name, room), parts.Get().(*[1 << 20]byte)
	defer parts.Put(part)
	for {
		length, err := fill(source, part[:])
		if err != nil && !errors.Is(err, io.EOF) {
			return manifest.File{}, fmt.Errorf("%s: %w", name, err)
		}
		if !stream.Write(string(part[:length])) || err != nil {
			return stream.File(), nil
		}
	}
}

// parts saves a buffer for each of a repository's many small files.
var parts = sync.Pool{New: func() any { return new([1 << 20]byte) }}

// fill is like io.ReadFull, but returns the source's own error. That distinguishes a truncated gzip file from a normal end of file.
func fill(source io.Reader, part []byte) (length int, err error) {
	for n := 0; length < len(part) && err == nil; length += n {
		n, err = source.Read(part[length:])
	}
	return length, err
}
