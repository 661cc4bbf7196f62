//go:build unix

// Command measure runs another, and prints its seconds of processor time, its peak in MiB, and whether it stopped at a limit.
// A benchmark cannot ask for that itself, since a child inherits its parent's peak.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

func main() {
	command := exec.CommandContext(context.Background(), os.Args[1], os.Args[2:]...)
	output, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		log.Fatal("it could not be started")
	}
	limited := false
	for lines := bufio.NewScanner(output); lines.Scan(); {
		limited = limited || strings.Contains(lines.Text(), "at the limit of")
	}
	if err := command.Wait(); err != nil {
		log.Fatal(err)
	}
	state := command.ProcessState
	fmt.Println((state.UserTime() + state.SystemTime()).Seconds(), state.SysUsage().(*syscall.Rusage).Maxrss>>10, limited)
}
